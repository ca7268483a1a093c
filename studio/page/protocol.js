/** The messages of docs/studio.md, as types. */

/** @typedef {[x: number, y: number]} Point */
/** @typedef {[x: number, y: number, radius: number, detail: number, footsteps?: boolean]} Disc */
/** @typedef {[string, number, number, number, number, number, number, number, number, number]} BodyRow */
/** @typedef {{t: number, n: number, event: string, actor: string | null} & Record<string, any>} Happening */
/** @typedef {{section: string, text: string, depth: number, source: string | null}} WhyLine */
/** @typedef {{event?: string | string[], when?: string, from?: string | string[], to?: string}} Rule */
/** @typedef {{rules?: Rule | Rule[], states?: Record<string, {rules?: Rule | Rule[]} | null>}} Brain */

/**
 * @typedef {object} Action
 * @property {string} name
 * @property {number} range
 * @property {number} arc
 * @property {number} area
 * @property {number} windup
 * @property {boolean} on_self
 * @property {boolean} on_actors
 * @property {boolean} blocks
 * @property {boolean} dodges
 */

/**
 * @typedef {object} Stage
 * @property {string[]} files
 * @property {number} file
 * @property {string | null} case
 * @property {boolean} recording
 * @property {Record<string, string[]>} names
 * @property {{width: number, height: number, cell: number, step: number,
 *   terrains: {light: number, height: number, loudness: number}[]}} level
 * @property {{points: Point[], loop: boolean}[]} routes
 * @property {Action[]} actions
 * @property {Record<string, string[]>} sections
 */

/**
 * @typedef {object} Mind
 * @property {number} body
 * @property {[facing: number, arc: number, range: number, glimpse: boolean][]} cones
 * @property {Point[]} path
 * @property {[x: number, y: number, strength: number][]} scent
 * @property {Point[]} last_known
 * @property {Point} home
 * @property {number} awareness
 * @property {number} leash
 */

/**
 * @typedef {object} Inspected
 * @property {string} name
 * @property {string} creature
 * @property {string | null} brain
 * @property {string | null} state
 * @property {number} hp
 * @property {number} max_hp
 * @property {Brain | null} table
 * @property {Record<string, any> | Record<string, any>[] | null} skills
 * @property {Record<string, [option: string, odds: number][]>} wheels
 * @property {WhyLine[]} why
 * @property {WhyLine[] | null} why_not
 * @property {{best?: Happening[], rows?: Record<string, Happening[]>} | null} choices
 */

/**
 * @typedef {object} Hud
 * @property {string} name
 * @property {[name: string, value: number, most: number][]} gauges
 * @property {string} stance
 * @property {number} visibility
 * @property {number} awareness
 * @property {boolean} seen
 * @property {number} listeners
 * @property {boolean} trail
 * @property {string[]} actions
 * @property {{reach: Point[], move: number, action: boolean} | null} turn
 */

/**
 * @typedef {object} Frame
 * @property {number} n
 * @property {number} first
 * @property {number} end
 * @property {number} t
 * @property {number} round
 * @property {boolean} playing
 * @property {boolean} broke
 * @property {number} speed
 * @property {string | null} hash
 * @property {[event: string | null, actor: string | null]} break
 * @property {BodyRow[]} bodies
 * @property {Mind[]} minds
 * @property {Disc[]} lamps
 * @property {Disc[]} clouds
 * @property {Disc[]} missiles
 * @property {Disc[]} marks
 * @property {Disc[]} sounds
 * @property {{name: string, from: Point, to: Point, counts: [string, number, number][]}[]} regions
 * @property {Inspected | null} inspected
 * @property {Hud | null} hud
 */

/**
 * @typedef {object} Knob
 * @property {string[]} path
 * @property {"number" | "whole" | "bool" | "text"} kind
 * @property {string} unit
 * @property {string | null} help
 * @property {string | null} value
 * @property {string | number | null} min
 * @property {string | number | null} max
 * @property {string | null} source
 * @property {string | null} stock
 */

/** @typedef {{problems: {text: string}[], unsaved: {path: string[], set: string}[], can_undo: boolean}} Status */

export {};

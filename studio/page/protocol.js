/** The messages of docs/studio-protocol.md, as types. */

/** @typedef {[x: number, y: number]} Point */
/** @typedef {{at: Point, radius: number}} Disc */
/** @typedef {{facing: number, arc: number, range: number, glimpse: boolean}} Cone */
/** @typedef {{t: number, tick: number, event: string, actor: string | null} & Record<string, any>} Happening */
/** @typedef {{section: string, text: string, depth: number, source: string | null}} WhyLine */
/** @typedef {{event?: string | string[], when?: string, from?: string | string[], to?: string}} Rule */
/** @typedef {{rules?: Rule | Rule[], states?: Record<string, {rules?: Rule | Rule[]} | null>}} Brain */

/**
 * @typedef {object} Action
 * @property {string} name
 * @property {boolean} stock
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
 * @property {number} protocol
 * @property {string | null} about
 * @property {string[]} files
 * @property {number} file
 * @property {string | null} case
 * @property {boolean} recording
 * @property {Record<string, string[]>} names
 * @property {{width: number, height: number, cell: number, step: number}} level
 * @property {{points: Point[], loop: boolean}[]} routes
 * @property {Action[]} actions
 * @property {Record<string, string[]>} sections
 */

/**
 * @typedef {object} Tile
 * @property {"floor" | "hiding" | "pit" | "cover" | "screen" | "open_door" | "door" | "wall"} kind
 * @property {string | null} surface
 * @property {number} light
 * @property {number} height
 * @property {number} loudness
 */

/**
 * @typedef {object} Cast
 * @property {string[]} name
 * @property {number[]} creature
 * @property {number[]} faction
 * @property {number[]} radius
 * @property {Point[]} home
 * @property {number[]} leash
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
 * @property {Record<string, {option: string, odds: number}[]>} wheels
 * @property {WhyLine[]} why
 * @property {WhyLine[] | null} why_not
 * @property {{best?: Happening[], rows?: Record<string, Happening[]>} | null} choices
 */

/**
 * @typedef {object} Hud
 * @property {string} name
 * @property {{name: string, value: number, max: number}[]} gauges
 * @property {string} stance
 * @property {number} visibility
 * @property {number} awareness
 * @property {boolean} seen
 * @property {number} listeners
 * @property {boolean} trail
 * @property {boolean} smelled
 * @property {string[]} actions
 * @property {{reach: Point[], move: number, action: boolean} | null} turn
 */

/**
 * @typedef {object} Frame
 * @property {number} tick
 * @property {number} first
 * @property {number} last
 * @property {number} t
 * @property {number} round
 * @property {boolean} playing
 * @property {boolean} broke
 * @property {number} speed
 * @property {string | null} hash
 * @property {{event: string | null, actor: string | null}} break
 * @property {Record<"x" | "y" | "facing" | "health" | "state" | "action" | "flags" | "awareness" | "sight", number[]>} bodies
 * @property {Cone[][]} sights
 * @property {{body: number, points: Point[]}[]} paths
 * @property {{body: number, points: [x: number, y: number, strength: number][]}[]} scents
 * @property {{body: number, points: Point[]}[]} last_known
 * @property {(Disc & {name: string, brightness: number, lit: boolean})[]} lamps
 * @property {Disc[]} clouds
 * @property {{at: Point, direction: Point}[]} missiles
 * @property {{at: Point, kind: string}[]} marks
 * @property {(Disc & {t: number, footsteps: boolean})[]} sounds
 * @property {{name: string, from: Point, to: Point, counts: {class: string, count: number, wanted: number}[]}[]} regions
 * @property {string | null} controlled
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
 * @property {string | null} min
 * @property {string | null} max
 * @property {string | null} source
 * @property {string | null} stock
 */

/** @typedef {{problems: {text: string}[], unsaved: {path: string[], set: string}[], can_undo: boolean}} Status */

export {};

/** The level's cells, and the shapes that walls cut out of cones and lamplight. */

/** @import {Disc, Stage} from "./protocol.js" */

export const FLOOR = 0,
  HIDING = 1,
  PIT = 2,
  COVER = 3,
  SCREEN = 4,
  OPEN_DOOR = 5,
  DOOR = 6,
  WALL = 7;

export const GROUNDS = [
  ["floor", "#232a3a"],
  ["hiding place", "#2f4d45"],
  ["pit", "#14335a"],
  ["low cover", "#70664f"],
  ["screen", "#3c7254"],
  ["open door", "#54432f"],
  ["door", "#b9814a"],
  ["wall", "#48536b"],
];
const SURFACES = ["#5b4478", "#96502f", "#2f7594", "#5f8a34", "#a7b6c7"];
const RAISED = "#4c6350",
  DARK = "#0e1119";
const LARGEST_PICTURE = 2048;

export const RADIANS = Math.PI / 180;

/** @param {string} colour */
const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/** @param {number} id */
export const surfaceColour = (id) => SURFACES[id % SURFACES.length];

export class Ground {
  /** @param {Stage["level"]} level @param {number[]} runs */
  constructor(level, runs) {
    this.level = level;
    this.cells = new Uint32Array(level.width * level.height);
    /** Each distinct value of a cell. @type {Set<number>} */
    this.values = new Set();
    for (let i = 0, at = 0; i < runs.length; at += runs[i + 1], i += 2) {
      this.cells.fill(runs[i], at, at + runs[i + 1]);
      this.values.add(runs[i]);
    }
    this.lit = this.picture(true);
    this.plain = this.picture(false);
  }

  /** @param {number} value */
  terrain(value) {
    return this.level.terrains[(value >> 3) & 255];
  }

  /** @param {number} x @param {number} y in cells */
  value(x, y) {
    const { width, height } = this.level;
    return x < 0 || y < 0 || x >= width || y >= height ? WALL : this.cells[y * width + x];
  }

  /** @param {number} value @returns {[name: string | number, colour: string]} a number is a surface's id */
  look(value) {
    const surface = (value >> 11) - 1;
    if (surface >= 0) return [surface, surfaceColour(surface)];
    if ((value & 7) === FLOOR && this.terrain(value).height > this.level.step)
      return ["high ground", RAISED];
    return [GROUNDS[value & 7][0], GROUNDS[value & 7][1]];
  }

  /** One pixel a cell. @param {boolean} lit */
  picture(lit) {
    const { width, height } = this.level;
    const stride = Math.ceil(Math.max(width, height, 1) / LARGEST_PICTURE);
    const image = new ImageData(Math.ceil(width / stride) || 1, Math.ceil(height / stride) || 1);
    const dark = channels(DARK);
    const palette = new Map(
      [...this.values].map((value) => {
        const light = lit && (value & 7) !== WALL ? this.terrain(value).light : 1;
        const share = this.look(value)[0] === "floor" ? 0.2 + 0.8 * light : 0.65 + 0.35 * light;
        return [
          value,
          [...channels(this.look(value)[1]).map((c, i) => dark[i] + (c - dark[i]) * share), 255],
        ];
      }),
    );
    for (let y = 0; y < image.height; y++)
      for (let x = 0; x < image.width; x++)
        image.data.set(
          palette.get(this.value(x * stride, y * stride)) ?? [],
          4 * (y * image.width + x),
        );
    const sheet = new OffscreenCanvas(image.width, image.height);
    sheet.getContext("2d")?.putImageData(image, 0, 0);
    return sheet;
  }

  /** How far a ray goes before a cell that blocks sight. @param {number} x @param {number} y @param {number} dx @param {number} dy @param {number} range */
  reach(x, y, dx, dy, range) {
    const side = this.level.cell;
    if (this.cells.length === 0) return range;
    let column = Math.floor(x / side),
      row = Math.floor(y / side);
    let nextX = dx ? ((column + Number(dx > 0)) * side - x) / dx : Infinity;
    let nextY = dy ? ((row + Number(dy > 0)) * side - y) / dy : Infinity;
    for (;;) {
      const distance = Math.min(nextX, nextY);
      if (distance >= range) return range;
      if (nextX < nextY) {
        column += Math.sign(dx);
        nextX += side / Math.abs(dx);
      } else {
        row += Math.sign(dy);
        nextY += side / Math.abs(dy);
      }
      const kind = this.value(column, row) & 7;
      if (kind === SCREEN || kind >= DOOR) return distance;
    }
  }

  /**
   * The part of a sector that can be seen from its point.
   * @param {{x: number, y: number}} from @param {number} facing @param {number} arc @param {number} range
   * @param {Disc[]} clouds @param {number} [step] degrees between rays
   */
  fan({ x, y }, facing, arc, range, clouds, step = 1) {
    const shape = new Path2D(),
      rays = Math.max(1, Math.ceil(arc / step));
    if (arc < 360) shape.moveTo(x, y);
    for (let i = 0; i <= rays; i++) {
      const angle = (facing + arc * (i / rays - 0.5)) * RADIANS;
      const dx = Math.cos(angle),
        dy = Math.sin(angle);
      let reach = this.reach(x, y, dx, dy, range);
      for (const [cx, cy, radius] of clouds) {
        const along = (cx - x) * dx + (cy - y) * dy;
        const half = Math.sqrt(radius ** 2 - ((cx - x) ** 2 + (cy - y) ** 2 - along ** 2));
        if (along + half > 0) reach = Math.min(reach, Math.max(0, along - half));
      }
      shape.lineTo(x + dx * reach, y + dy * reach);
    }
    shape.closePath();
    return shape;
  }
}

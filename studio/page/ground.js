/** The level's cells, and the shapes that walls cut out of cones and lamplight. */

/** @import {Disc, Stage, Tile} from "./protocol.js" */

/** @type {Record<Tile["kind"], {name: string, colour: string}>} */
const KINDS = {
  floor: { name: "floor", colour: "#222938" },
  hiding: { name: "hiding place", colour: "#2f4d45" },
  pit: { name: "pit", colour: "#14335a" },
  cover: { name: "low cover", colour: "#6a614c" },
  screen: { name: "screen", colour: "#3c7254" },
  open_door: { name: "open door", colour: "#54432f" },
  door: { name: "door", colour: "#b9814a" },
  wall: { name: "wall", colour: "#39425a" },
};
const SURFACES = ["#5b4478", "#7c4a33", "#2f7594", "#5f8a34", "#a7b6c7"];
const RAISED = { name: "high ground", colour: "#4c6350" },
  DARK = "#0e1119";
const LARGEST_PICTURE = 2048;
/** @type {Tile} */
const OUTSIDE = { kind: "wall", surface: null, light: 0, height: 0, loudness: 1 };

export const RADIANS = Math.PI / 180;

/** @param {string} colour */
export const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/** In order of first sight, so that a surface keeps its colour as others come and go. @type {string[]} */
const surfaces = [];

export class Ground {
  /** @param {Stage["level"]} level @param {{tiles: Tile[], runs: number[]}} ground */
  constructor(level, { tiles, runs }) {
    this.level = level;
    this.tiles = tiles;
    this.cells = new Uint16Array(level.width * level.height);
    this.opaque = new Uint8Array(this.cells.length);
    for (let i = 0, at = 0; i < runs.length; at += runs[i + 1], i += 2) {
      this.cells.fill(runs[i], at, at + runs[i + 1]);
      if (["screen", "door", "wall"].includes(tiles[runs[i]].kind))
        this.opaque.fill(1, at, at + runs[i + 1]);
    }
    this.clearance = this.measureClearance();
    this.lit = this.picture(true);
    this.plain = this.picture(false);
  }

  /** @param {number} x @param {number} y in cells */
  tile(x, y) {
    const { width, height } = this.level;
    const outside = x < 0 || y < 0 || x >= width || y >= height;
    return outside ? OUTSIDE : this.tiles[this.cells[y * width + x]];
  }

  /** @param {Tile} tile */
  look({ kind, surface, height }) {
    if (!surface) return kind === "floor" && height > this.level.step ? RAISED : KINDS[kind];
    if (!surfaces.includes(surface)) surfaces.push(surface);
    return { name: surface, colour: SURFACES[surfaces.indexOf(surface) % SURFACES.length] };
  }

  /** One pixel a cell. @param {boolean} lit */
  picture(lit) {
    const { width, height } = this.level;
    const stride = Math.ceil(Math.max(width, height, 1) / LARGEST_PICTURE);
    const image = new ImageData(Math.ceil(width / stride) || 1, Math.ceil(height / stride) || 1);
    const dark = channels(DARK);
    const bytes = this.tiles.flatMap((tile) => {
      const { name, colour } = this.look(tile),
        light = lit && tile.kind !== "wall" ? tile.light : 1;
      const share = name === "floor" ? 0.2 + 0.8 * light : 0.65 + 0.35 * light;
      return [...channels(colour).map((c, i) => dark[i] + (c - dark[i]) * share), 255];
    });
    const palette = new Uint32Array(Uint8Array.from(bytes).buffer),
      pixels = new Uint32Array(image.data.buffer);
    for (let y = 0; y < image.height; y++)
      for (let x = 0; x < image.width; x++)
        pixels[y * image.width + x] = palette[this.cells[(y * width + x) * stride]];
    const sheet = new OffscreenCanvas(image.width, image.height);
    sheet.getContext("2d")?.putImageData(image, 0, 0);
    return sheet;
  }

  /** For each cell, the king's moves to the nearest that blocks sight, so that rays can leap. */
  measureClearance() {
    const { width, height } = this.level,
      steps = new Uint8Array(this.cells.length);
    /** @param {number} i @param {number} way 1 to look at the cells before it, -1 at those after */
    const nearest = (i, way) => {
      const row = i - way * width;
      return Math.min(steps[i - way], steps[row - 1], steps[row], steps[row + 1], 254) + 1;
    };
    for (let y = 1; y < height - 1; y++)
      for (let i = y * width + 1; i < (y + 1) * width - 1; i++)
        steps[i] = this.opaque[i] ? 0 : nearest(i, 1);
    for (let y = height - 2; y > 0; y--)
      for (let i = (y + 1) * width - 2; i > y * width; i--)
        steps[i] = Math.min(steps[i], nearest(i, -1));
    return steps;
  }

  /** How far a ray goes before a cell that blocks sight. @param {number} x @param {number} y @param {number} dx @param {number} dy @param {number} range */
  reach(x, y, dx, dy, range) {
    const { cell, width, height } = this.level;
    if (this.cells.length === 0) return range;
    for (let distance = 0; distance < range;) {
      const across = (x + dx * distance) / cell,
        down = (y + dy * distance) / cell;
      const column = Math.floor(across),
        row = Math.floor(down);
      if (column < 0 || row < 0 || column >= width || row >= height) return distance;
      if (distance > 0 && this.opaque[row * width + column]) return distance;
      const free = Math.max(0, this.clearance[row * width + column] - 1);
      const toSide = (dx > 0 ? column + 1 - across + free : across - column + free) / Math.abs(dx);
      const toEnd = (dy > 0 ? row + 1 - down + free : down - row + free) / Math.abs(dy);
      distance += (Math.min(dx ? toSide : Infinity, dy ? toEnd : Infinity) + 1e-4) * cell;
    }
    return range;
  }

  /**
   * The corners of the part of a sector that can be seen from its point, as x, y, x, y...
   * @param {{x: number, y: number}} from @param {number} facing @param {number} arc @param {number} range
   * @param {Disc[]} clouds @param {number} step degrees between rays
   */
  outline({ x, y }, facing, arc, range, clouds, step) {
    const corners = arc < 360 ? [x, y] : [],
      rays = Math.max(1, Math.ceil(arc / step));
    const turnX = Math.cos((arc / rays) * RADIANS),
      turnY = Math.sin((arc / rays) * RADIANS);
    let dx = Math.cos((facing - arc / 2) * RADIANS),
      dy = Math.sin((facing - arc / 2) * RADIANS);
    for (let i = 0; i <= rays; i++) {
      let reach = this.reach(x, y, dx, dy, range);
      for (const { at, radius } of clouds) {
        const along = (at[0] - x) * dx + (at[1] - y) * dy;
        const half = Math.sqrt(radius ** 2 - ((at[0] - x) ** 2 + (at[1] - y) ** 2 - along ** 2));
        if (along + half > 0) reach = Math.min(reach, Math.max(0, along - half));
      }
      corners.push(x + dx * reach, y + dy * reach);
      const turned = dx * turnX - dy * turnY;
      dy = dx * turnY + dy * turnX;
      dx = turned;
    }
    return corners;
  }

  /**
   * The same, as a shape.
   * @param {{x: number, y: number}} from @param {number} facing @param {number} arc @param {number} range
   * @param {Disc[]} clouds
   */
  fan(from, facing, arc, range, clouds, step = 1) {
    const shape = new Path2D(),
      corners = this.outline(from, facing, arc, range, clouds, step);
    for (let i = 0; i < corners.length; i += 2) shape.lineTo(corners[i], corners[i + 1]);
    shape.closePath();
    return shape;
  }
}

/** Thousands of figures at once. They are copied as pixels, since a canvas call for each costs too much. */
import { paintLook } from "./looks.js";

/** @import {Look} from "./looks.js" */
/** @typedef {{half: number, pixels: Uint32Array}} Stamp */

const HEADINGS = 16,
  LARGEST = 40;

/** By look, and then by size and heading. @type {WeakMap<Look, Stamp[]>} */
const stamps = new WeakMap();

/** @param {Look} look @param {number} size in pixels @param {number} facing */
function stampOf(look, size, facing) {
  const heading = (Math.round((facing / 360) * HEADINGS) + 2 * HEADINGS) % HEADINGS,
    halves = Math.ceil(2 * Math.min(size, LARGEST));
  let known = stamps.get(look);
  if (!known) stamps.set(look, (known = []));
  return (known[halves * HEADINGS + heading] ??= cut(look, halves / 2, (heading / HEADINGS) * 360));
}

/** @param {Look} look @param {number} size @param {number} facing @returns {Stamp} */
function cut(look, size, facing) {
  const half = Math.ceil(size * 2.1);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(2 * half, 2 * half).getContext("2d", { willReadFrequently: true })
  );
  context.setTransform(size, 0, 0, size, half, half);
  paintLook(context, look, facing);
  return {
    half,
    pixels: new Uint32Array(context.getImageData(0, 0, 2 * half, 2 * half).data.buffer),
  };
}

/** A clear sheet over a canvas, to be stamped and then laid on it. */
export class Overlay {
  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
    this.sheet = new OffscreenCanvas(width, height);
    this.left = width; // of the columns that have been stamped
    this.right = 0;
  }

  /** @param {Look} look @param {number} x @param {number} y @param {number} size @param {number} facing */
  stamp(look, x, y, size, facing) {
    const { half, pixels: from } = stampOf(look, size, facing),
      { pixels } = this,
      { width, height } = this.image;
    const left = Math.round(x) - half,
      top = Math.round(y) - half;
    const first = Math.max(0, left),
      last = Math.min(width, left + 2 * half);
    for (let row = Math.max(0, top); row < Math.min(height, top + 2 * half); row++)
      for (let column = first; column < last; column++) {
        const pixel = from[(row - top) * 2 * half + column - left];
        // The more opaque wins: alpha is the high byte.
        if (pixel && pixel >>> 24 >= pixels[row * width + column] >>> 24)
          pixels[row * width + column] = pixel;
      }
    this.left = Math.min(this.left, first);
    this.right = Math.max(this.right, last);
  }

  /** Leaves it clear again. @param {CanvasRenderingContext2D} context */
  layOn(context) {
    const { left, image } = this,
      width = this.right - left;
    if (width <= 0) return;
    this.sheet.getContext("2d")?.putImageData(image, 0, 0, left, 0, width, image.height);
    context.drawImage(this.sheet, left, 0, width, image.height, left, 0, width, image.height);
    this.pixels.fill(0);
    this.left = image.width;
    this.right = 0;
  }
}

/** @type {WeakMap<HTMLCanvasElement, Overlay>} */
const overlays = new WeakMap();

/** @param {HTMLCanvasElement} sheet */
export function overlayOf(sheet) {
  let found = overlays.get(sheet);
  if (found?.image.width !== sheet.width || found.image.height !== sheet.height)
    overlays.set(sheet, (found = new Overlay(sheet.width, sheet.height)));
  return found;
}

/** Sight cones: each by itself while they are few, and for a crowd as one picture of who sees where. */
import { camera } from "./camera.js";
import { channels, RADIANS } from "./ground.js";
import { lookOf } from "./looks.js";
import { selectedBody, store } from "./store.js";

/** @import {Pen} from "./pen.js" */
/** @import {Body} from "./store.js" */

const COLUMNS = 360; // of the crowd's picture, across the view

/** Those with a cone that may reach into the view. */
export const watchers = () =>
  store.bodies.filter(({ x, y, cones }) => cones.some(({ range }) => camera.sees(x, y, range)));

/** @param {Pen} pen @param {Body} body @param {number} strength @param {boolean} fine */
function drawConesOf(pen, body, strength, fine) {
  const { x, y, facing } = body.shown,
    { colour } = lookOf(body);
  for (const { facing: offset, arc, range, glimpse } of body.cones) {
    if (range <= 0) continue;
    const { clouds } = store.frame;
    const shape = store.ground.fan(
      body.shown,
      facing + offset,
      arc,
      range,
      clouds,
      fine ? 0.75 : 2,
    );
    const weight = strength * (glimpse ? 0.3 : Math.min(1, 80 / arc));
    const paint = fine ? pen.glow(x, y, range, `${colour}66`, `${colour}14`) : `${colour}30`;
    pen.fill(shape, paint, weight);
    pen.stroke(shape, colour, glimpse ? strength * 0.3 : weight * 0.5, 1, glimpse ? [3, 4] : []);
  }
}

/** Once a creature is selected, the cones of the others step back. @param {Pen} pen @param {Body[]} bodies */
export function drawCones(pen, bodies) {
  const selected = selectedBody(),
    few = bodies.length <= 8;
  for (const body of bodies)
    if (body === selected) drawConesOf(pen, body, 1, true);
    else drawConesOf(pen, body, selected || !few ? 0.4 : 0.75, few);
}

/**
 * Adds up polygons at a cost that grows with their edges and not their area. Each edge notes where
 * it crosses each row, and one running sum along the rows then fills them all.
 */
class Coverage {
  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.image = new ImageData(width, height);
    this.sheet = new OffscreenCanvas(width, height);
    /** The crossings of each colour. @type {Map<string, Int16Array>} */
    this.crossings = new Map();
    this.sums = new Int32Array(4 * width * height);
  }

  /** @param {string} colour @param {number[]} corners clockwise, in the picture's pixels */
  add(colour, corners) {
    const { width, height } = this.image;
    let crossings = this.crossings.get(colour);
    if (!crossings) this.crossings.set(colour, (crossings = new Int16Array(width * height)));
    for (let i = 0, j = corners.length - 2; i < corners.length; j = i, i += 2) {
      const rises = corners[i + 1] < corners[j + 1],
        high = rises ? i : j,
        low = rises ? j : i;
      const first = Math.max(0, Math.round(corners[high + 1])),
        last = Math.min(height, Math.round(corners[low + 1]));
      const slope = (corners[low] - corners[high]) / (corners[low + 1] - corners[high + 1]);
      let x = corners[high] + (first + 0.5 - corners[high + 1]) * slope + 0.5;
      for (let row = first; row < last; row++, x += slope)
        if (x < width) crossings[row * width + (x < 0 ? 0 : x | 0)] += rises ? 1 : -1;
    }
  }

  /** Adds one colour to the red, green, blue and count of each pixel. @param {string} colour @param {Int16Array} crossings */
  sum(colour, crossings) {
    const { sums } = this,
      { width } = this.image,
      [red, green, blue] = channels(colour);
    let total = 0;
    for (let row = 0; row < crossings.length; row += width)
      for (let i = row, count = 0; i < row + width; i++) {
        count += crossings[i];
        if (count <= 0) continue;
        sums[4 * i] += red * count;
        sums[4 * i + 1] += green * count;
        sums[4 * i + 2] += blue * count;
        sums[4 * i + 3] += count;
        total += count;
      }
    return total;
  }

  /** The more who see a place the stronger it is, against what is usual in this view. Starts afresh. */
  finish() {
    const { sums } = this,
      { data } = this.image;
    let total = 0;
    for (const [colour, crossings] of this.crossings) total += this.sum(colour, crossings);
    const usual = (1.5 + (6 * total) / sums.length) ** 2;
    for (let i = 0; i < sums.length; i += 4) {
      const count = sums[i + 3],
        share = 1 / (count || 1);
      data[i] = (sums[i] * share) | 0;
      data[i + 1] = (sums[i + 1] * share) | 0;
      data[i + 2] = (sums[i + 2] * share) | 0;
      data[i + 3] = ((120 * count * count) / (count * count + usual)) | 0;
    }
    sums.fill(0);
    this.crossings.clear();
    this.sheet.getContext("2d")?.putImageData(this.image, 0, 0);
    return this.sheet;
  }
}

let coverage = new Coverage(1, 1);

/** @param {Pen} pen @param {Body[]} bodies */
export function drawCoverage(pen, bodies) {
  const [left, top, right, bottom] = camera.shownPart(),
    view = camera.view(),
    scale = COLUMNS / (view.right - view.left);
  const width = Math.ceil((right - left) * scale),
    height = Math.ceil((bottom - top) * scale);
  if (!(width > 0 && height > 0)) return;
  if (width !== coverage.image.width || height !== coverage.image.height)
    coverage = new Coverage(width, height);
  for (const body of bodies)
    for (const { facing, arc, range } of body.cones) {
      const step = Math.min(20, Math.max(2, 6 / (range * scale * RADIANS))); // six pixels apart
      const { clouds } = store.frame;
      const corners = store.ground.outline(body, body.facing + facing, arc, range, clouds, step);
      for (let i = 0; i < corners.length; i += 2) {
        corners[i] = (corners[i] - left) * scale;
        corners[i + 1] = (corners[i + 1] - top) * scale;
      }
      coverage.add(lookOf(body).colour, corners);
    }
  pen.context.drawImage(coverage.finish(), left, top, width / scale, height / scale);
}

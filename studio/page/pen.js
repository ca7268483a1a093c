/** Drawing in metres, with lines and text that keep their size in pixels. */
import { contextOf } from "./dom.js";

/** @import {Point} from "./protocol.js" */

/**
 * `downs` are the places to try, in pixels below the point; `paper` is the colour of a bubble
 * behind it; and the lowest `rank` chooses its place first.
 * @typedef {{downs?: number[], paper?: string, rank?: number}} Style
 */

export class Pen {
  /** @param {HTMLCanvasElement} sheet @param {{x: number, y: number, scale: number, width: number, height: number}} camera */
  constructor(sheet, { x, y, scale, width, height }) {
    this.context = contextOf(sheet, width, height);
    this.scale = scale;
    this.pixel = 1 / scale;
    this.edges = [x * scale - width / 2, x * scale + width / 2];
    this.context.translate(width / 2 - x * scale, height / 2 - y * scale);
    this.context.scale(scale, scale);
    /** @type {({text: string, x: number, y: number, colour: string} & Required<Style>)[]} */
    this.labels = [];
    /** What labels keep off: x, y, half the width and half the height, in pixels. @type {number[][]} */
    this.taken = [];
  }

  /** @param {(context: CanvasRenderingContext2D) => void} draw in the canvas's own pixels */
  raw(draw) {
    this.context.save();
    this.context.resetTransform();
    draw(this.context);
    this.context.restore();
  }

  clear() {
    this.raw((context) => {
      context.fillStyle = "#0b0e14";
      context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    });
  }

  /** @param {HTMLCanvasElement} picture of the same view */
  paste(picture) {
    this.raw((context) => context.drawImage(picture, 0, 0));
  }

  /** @param {number[]} edges left, top, right and bottom @param {() => void} draw */
  within([left, top, right, bottom], draw) {
    this.context.save();
    this.context.clip(box(left, top, right - left, bottom - top));
    draw();
    this.context.restore();
  }

  /** @param {Path2D} shape @param {string | CanvasGradient} colour @param {number} [alpha] */
  fill(shape, colour, alpha = 1) {
    this.context.globalAlpha = alpha;
    this.context.fillStyle = colour;
    this.context.fill(shape);
    this.context.globalAlpha = 1;
  }

  /** @param {Path2D} shape @param {string} colour @param {number} [alpha] @param {number} [width] @param {number[]} [dash] */
  stroke(shape, colour, alpha = 1, width = 1, dash = []) {
    this.context.globalAlpha = alpha;
    this.context.strokeStyle = colour;
    this.context.lineWidth = width * this.pixel;
    this.context.setLineDash(dash.map((length) => length * this.pixel));
    this.context.stroke(shape);
    this.context.globalAlpha = 1;
  }

  /** A colour that fades from a point. @param {number} x @param {number} y @param {number} radius @param {string} inner @param {string} outer */
  glow(x, y, radius, inner, outer) {
    const gradient = this.context.createRadialGradient(x, y, 0, x, y, radius);
    gradient.addColorStop(0, inner);
    gradient.addColorStop(1, outer);
    return gradient;
  }

  /** Centred text, to be written by writeLabels. @param {string} text @param {number} x @param {number} y @param {string} colour @param {Style} [style] */
  label(text, x, y, colour, { downs = [0], paper = "", rank = 4 } = {}) {
    this.labels.push({ text, x: x * this.scale, y: y * this.scale, colour, downs, paper, rank });
  }

  /** @param {number} x @param {number} y @param {number} radius of something that no label should cover */
  keepClear(x, y, radius) {
    this.taken.push([x, y, radius, radius].map((length) => length * this.scale));
  }

  /** Each takes its first free place. With none it is left out, unless its rank is 2 or less. */
  writeLabels() {
    const { context, taken } = this,
      [from, to] = this.edges,
      bodies = taken.length;
    context.save();
    context.scale(this.pixel, this.pixel);
    context.textAlign = "center";
    context.setLineDash([]);
    context.lineWidth = 3;
    context.strokeStyle = "#0b0e14cc";
    for (const label of this.labels.sort((a, b) => a.rank - b.rank)) {
      if (label.x < from || label.x > to) continue;
      const half = context.measureText(label.text).width / 2 + (label.paper ? 6 : 2);
      const x = Math.min(Math.max(label.x, from + half + 2), to - half - 2),
        places = label.downs.map((down) => label.y + down);
      /** @param {number[][]} boxes */
      const free = (boxes) =>
        places.find((y) =>
          boxes.every((b) => Math.abs(b[0] - x) >= b[2] + half || Math.abs(b[1] - y) >= b[3] + 6),
        );
      const y = free(taken) ?? (label.rank <= 2 ? free(taken.slice(bodies)) : undefined);
      if (y === undefined) continue;
      taken.push([x, y, half, label.paper ? 9 : 6]);
      if (label.paper) {
        context.beginPath();
        context.roundRect(x - half, y - 9, 2 * half, 17, 6);
        context.fillStyle = label.paper;
        context.fill();
      } else context.strokeText(label.text, x, y);
      context.fillStyle = label.colour;
      context.fillText(label.text, x, y);
    }
    context.restore();
  }
}

/** One shape for each colour. @extends {Map<string, Path2D>} */
export class Shapes extends Map {
  /** @param {string} colour */
  of(colour) {
    const shape = this.get(colour) ?? new Path2D();
    this.set(colour, shape);
    return shape;
  }
}

/** @param {number} x @param {number} y @param {number} radius @param {number} [from] @param {number} [to] in radians */
export function circle(x, y, radius, from = 0, to = 2 * Math.PI) {
  const shape = new Path2D();
  shape.arc(x, y, radius, from, to);
  return shape;
}

/** @param {number} x @param {number} y @param {number} width @param {number} height */
export function box(x, y, width, height) {
  const shape = new Path2D();
  shape.rect(x, y, width, height);
  return shape;
}

/** @param {Point[]} points */
export function line(points) {
  const shape = new Path2D();
  for (const [x, y] of points) shape.lineTo(x, y);
  return shape;
}

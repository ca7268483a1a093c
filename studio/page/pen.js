/** Drawing in metres, with lines and text that keep their size in pixels. */
import { contextOf } from "./dom.js";

/** @import {Point} from "./protocol.js" */

export class Pen {
  /** @param {HTMLCanvasElement} sheet @param {{x: number, y: number, scale: number}} camera */
  constructor(sheet, { x, y, scale }) {
    this.context = contextOf(sheet);
    this.scale = scale;
    this.pixel = 1 / scale;
    this.edges = [x * scale - sheet.clientWidth / 2, x * scale + sheet.clientWidth / 2];
    this.context.translate(sheet.clientWidth / 2 - x * scale, sheet.clientHeight / 2 - y * scale);
    this.context.scale(scale, scale);
    /** Boxes of the labels so far, in pixels. @type {number[][]} */
    this.taken = [];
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

  /**
   * Centred text, `down` pixels below a point. It is left out if it would cover earlier text.
   * @param {string} text @param {number} x @param {number} y @param {number} down @param {string} colour
   * @param {string} [paper] the colour of a bubble behind it
   */
  label(text, x, y, down, colour, paper) {
    const { context } = this;
    const half = context.measureText(text).width / 2 + 2,
      top = y * this.scale + down;
    const [from, to] = this.edges,
      centre = x * this.scale;
    const left =
      centre < from || centre > to
        ? centre
        : Math.min(Math.max(centre, from + half + 6), to - half - 6);
    if (this.taken.some(([l, t, h]) => Math.abs(l - left) < h + half && Math.abs(t - top) < 12))
      return;
    this.taken.push([left, top, half]);
    context.save();
    context.scale(this.pixel, this.pixel);
    context.textAlign = "center";
    if (paper) {
      context.beginPath();
      context.roundRect(left - half - 4, top - 9, 2 * half + 8, 17, 6);
      context.fillStyle = paper;
      context.fill();
    } else {
      context.setLineDash([]);
      context.lineWidth = 3;
      context.strokeStyle = "#0b0e14cc";
      context.strokeText(text, left, top);
    }
    context.fillStyle = colour;
    context.fillText(text, left, top);
    context.restore();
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

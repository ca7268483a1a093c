/** Which part of the level the scene shows. */
import { canvas } from "./dom.js";
import { store } from "./store.js";

const sheet = canvas("scene");

export const camera = {
  x: 0,
  y: 0,
  scale: 20, // pixels a metre
  fitted: true, // it goes on showing the whole level until someone moves it

  /** The level, or without one the bodies. @returns {[number, number, number, number]} */
  bounds() {
    const { width, height, cell } = store.ground.level;
    if (width > 0) return [0, 0, width * cell, height * cell];
    const xs = [0, ...store.bodies.map((body) => body.x)].sort((a, b) => a - b);
    const ys = [0, ...store.bodies.map((body) => body.y)].sort((a, b) => a - b);
    return [xs[0] - 8, ys[0] - 8, xs[xs.length - 1] + 8, ys[ys.length - 1] + 8];
  },

  fit() {
    const [left, top, right, bottom] = this.bounds();
    this.x = (left + right) / 2;
    this.y = (top + bottom) / 2;
    const across = (sheet.clientWidth - 24) / (right - left),
      down = (sheet.clientHeight - 20) / (bottom - top);
    this.scale = Math.max(0.01, Math.min(across, down, 64));
    this.fitted = true;
  },

  /** Near enough to play; the scene then follows the player. */
  closeIn() {
    this.scale = Math.max(this.scale, 30);
    this.fitted = false;
  },

  /** Looks at a point, but not past the level's edges. @param {{x: number, y: number}} point */
  follow({ x, y }) {
    if (store.ground.cells.length === 0) return void Object.assign(this, { x, y });
    const [, , width, height] = this.bounds();
    /** @param {number} at @param {number} length @param {number} pixels */
    const within = (at, length, pixels) => {
      const half = Math.min(length, pixels / this.scale) / 2;
      return Math.min(Math.max(at, half), length - half);
    };
    this.x = within(x, width, sheet.clientWidth - 24);
    this.y = within(y, height, sheet.clientHeight - 20);
  },

  /** @param {number} left @param {number} top in pixels of the scene */
  toWorld(left, top) {
    return {
      x: this.x + (left - sheet.clientWidth / 2) / this.scale,
      y: this.y + (top - sheet.clientHeight / 2) / this.scale,
    };
  },

  /** @param {number} factor @param {number} left @param {number} top the pixel that stays put */
  zoom(factor, left, top) {
    const before = this.toWorld(left, top);
    this.scale = Math.min(200, Math.max(0.05, this.scale * factor));
    const after = this.toWorld(left, top);
    this.pan(before.x - after.x, before.y - after.y);
  },

  /** @param {number} dx @param {number} dy in metres */
  pan(dx, dy) {
    this.x += dx;
    this.y += dy;
    this.fitted = false;
  },

  view() {
    const from = this.toWorld(0, 0),
      to = this.toWorld(sheet.clientWidth, sheet.clientHeight);
    return { left: from.x, top: from.y, right: to.x, bottom: to.y };
  },
};

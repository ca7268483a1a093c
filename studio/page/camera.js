/** Which part of the level the scene shows. */
import { store } from "./store.js";

export const camera = {
  x: 0,
  y: 0,
  scale: 20, // pixels a metre
  width: 0, // of the scene, in pixels
  height: 0,
  following: false, // the body being played, if there is one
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
    const across = (this.width - 24) / (right - left),
      down = (this.height - 20) / (bottom - top);
    this.scale = Math.max(0.01, Math.min(across, down, 64));
    this.fitted = true;
  },

  /** Near enough to play; the scene then follows the player. */
  closeIn() {
    this.scale = Math.max(this.scale, 30);
    this.fitted = false;
    this.following = true;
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
    this.x = within(x, width, this.width - 24);
    this.y = within(y, height, this.height - 20);
  },

  /** @param {number} left @param {number} top in pixels of the scene */
  toWorld(left, top) {
    return {
      x: this.x + (left - this.width / 2) / this.scale,
      y: this.y + (top - this.height / 2) / this.scale,
    };
  },

  /** @param {number} factor @param {number} left @param {number} top the pixel that stays put */
  zoom(factor, left, top) {
    const before = this.toWorld(left, top);
    this.scale = Math.min(200, Math.max(0.05, this.scale * factor));
    const after = this.toWorld(left, top);
    this.x += before.x - after.x;
    this.y += before.y - after.y;
    this.fitted = false;
  },

  /** @param {number} dx @param {number} dy in metres */
  pan(dx, dy) {
    this.x += dx;
    this.y += dy;
    this.fitted = this.following = false;
  },

  /** Whether anything within `margin` of a point may be in view. @param {number} x @param {number} y @param {number} margin */
  sees(x, y, margin) {
    return (
      Math.abs(x - this.x) < this.width / 2 / this.scale + margin &&
      Math.abs(y - this.y) < this.height / 2 / this.scale + margin
    );
  },

  /** What is both in view and in the level. @returns {[number, number, number, number]} */
  shownPart() {
    const { left, top, right, bottom } = this.view();
    if (store.ground.cells.length === 0) return [left, top, right, bottom];
    const [, , width, height] = this.bounds();
    return [Math.max(left, 0), Math.max(top, 0), Math.min(right, width), Math.min(bottom, height)];
  },

  view() {
    const from = this.toWorld(0, 0),
      to = this.toWorld(this.width, this.height);
    return { left: from.x, top: from.y, right: to.x, bottom: to.y };
  },
};

/** The level, drawn in layers from the bottom up. */
import { camera } from "./camera.js";
import { drawCones, drawCoverage, watchers } from "./cones.js";
import { byId, canvas, html, show } from "./dom.js";
import * as figures from "./figures.js";
import { drawFloor } from "./floor.js";
import { badge, lookOf } from "./looks.js";
import * as overlays from "./overlays.js";
import { Pen } from "./pen.js";
import { drawAim } from "./play.js";
import { heroBody, on, readFrame, selectedBody, send, store } from "./store.js";

/** @import {Body} from "./store.js" */
/** @typedef {[name: string, draw: (pen: Pen, bodies: Body[]) => void]} Layer */

const LIGHT = "Light and shadow",
  CONES = "Sight cones";
const CROWD = 40; // with more cones or paths than this, they are drawn ten times a second
/** Those without a name cannot be switched off. @type {Layer[]} */
const BENEATH = [
  ["Scent", overlays.drawScent],
  ["Paths and routes", overlays.drawPaths],
];
/** @type {Layer[]} */
const ON_THE_FLOOR = [
  ["Heat map of a choice", overlays.drawHeat],
  ["Regions", overlays.drawRegions],
  ["Homes and leashes", overlays.drawHomes],
  ["Sounds", overlays.drawSounds],
  ["Last known positions", overlays.drawLastKnown],
  ["Wind-ups", figures.drawWindUps],
  ["Clouds", overlays.drawClouds],
  ["Marks", overlays.drawMarks],
  ["", drawAim],
];
/** @type {Layer[]} */
const ABOVE = [
  ["", overlays.drawMissiles],
  ["", figures.drawBodies],
  ["Awareness", figures.drawAwareness],
  ["Barks and hits", figures.drawBarks],
  ["Names and health", figures.drawNames],
];

const sheet = canvas("scene");
/** @type {Set<string>} */
const hiddenLayers = new Set();
let changed = true,
  drawnAt = 0,
  sentView = "";

export const redraw = () => (changed = true);

/** A picture of the view that is painted again only when what it depends on changes. */
class Cache {
  sheet = document.createElement("canvas");
  /** @type {unknown[]} */
  inputs = [];

  /** @param {unknown[]} inputs @param {(pen: Pen) => void} paint */
  get(inputs, paint) {
    const all = [camera.x, camera.y, camera.scale, sheet.width, sheet.height, ...inputs];
    if (all.some((input, i) => input !== this.inputs[i])) paint(new Pen(this.sheet, camera));
    this.inputs = all;
    return this.sheet;
  }
}

const floor = new Cache(),
  backdrop = new Cache();

/** @param {Pen} pen @param {Layer[]} layers @param {Body[]} bodies */
function drawLayers(pen, layers, bodies) {
  for (const [name, layer] of layers) if (!hiddenLayers.has(name)) layer(pen, bodies);
}

/** The floor, and the cones and paths that lie on it. @param {Pen} pen @param {Body[]} bodies @param {number} now */
function drawBackdrop(pen, bodies, now) {
  const { frame, ground } = store,
    lit = !hiddenLayers.has(LIGHT),
    seers = hiddenLayers.has(CONES) ? [] : watchers();
  const stillInputs = [ground, lit, JSON.stringify(frame.lamps)];
  const still = floor.get(stillInputs, (own) => drawFloor(own, lit));
  if (Math.max(seers.length, frame.paths.length) <= CROWD) {
    pen.paste(still);
    drawCones(pen, seers);
    return drawLayers(pen, BENEATH, bodies);
  }
  const moment = frame.playing && !frame.round ? Math.floor(now / 100) : frame;
  const picture = backdrop.get([...stillInputs, moment, [...hiddenLayers].join()], (own) => {
    own.paste(still);
    if (seers.length > 0) drawCoverage(own, seers);
    drawLayers(own, BENEATH, bodies);
  });
  pen.paste(picture);
  const selected = selectedBody();
  if (selected && seers.length > 0) drawCones(pen, [selected]);
}

/** Returns whether anyone is still on the way. @param {number} share */
function ease(share) {
  let moving = false;
  for (const { shown, x, y, facing } of store.bodies) {
    const turn = ((facing - shown.facing + 900) % 360) - 180;
    moving ||= Math.abs(x - shown.x) + Math.abs(y - shown.y) + Math.abs(turn) / 50 > 0.01;
    shown.x += (x - shown.x) * share;
    shown.y += (y - shown.y) * share;
    shown.facing = (shown.facing + turn * share) % 360;
  }
  return moving;
}

function drawMinimap() {
  const map = canvas("minimap"),
    hero = heroBody();
  // In turns the whole level is usually in view, and the map would cover cells to click.
  map.hidden = !hero || (store.frame.round > 0 && camera.fitted);
  if (!hero || map.hidden) return;
  map.classList.toggle("left", hero.x > camera.x + (camera.width / 2 - 260) / camera.scale);
  const [left, top, right, bottom] = camera.bounds();
  const scale = Math.min(190 / (right - left), 120 / (bottom - top));
  const width = Math.round((right - left) * scale),
    height = Math.round((bottom - top) * scale);
  Object.assign(map.style, { width: `${width}px`, height: `${height}px` });
  const pen = new Pen(map, { x: (left + right) / 2, y: (top + bottom) / 2, scale, width, height });
  pen.clear();
  pen.context.imageSmoothingEnabled = false;
  pen.context.drawImage(store.ground.lit, left, top, right - left, bottom - top);
  const enemies = store.bodies.filter((body) => body.enemy && body.alive);
  figures.drawFigures(pen, enemies, (enemies.length > 80 ? 1 : 3) / scale);
  figures.drawFigures(pen, [hero], 3.6 / scale);
}

/** So that grue sends paths and trails only for what is near it. */
function sendView() {
  const { left, top, right, bottom } = camera.view();
  const [x1, y1, x2, y2] = [left, top, right, bottom].map(
    (edge) => 4 * Math.round(Math.min(Math.max(edge, -1e5), 1e5) / 4),
  );
  const view = { from: [x1, y1], to: [x2, y2] };
  if (JSON.stringify(view) !== sentView) send("view", view);
  sentView = JSON.stringify(view);
}

/** @param {number} now */
function draw(now) {
  const hero = heroBody();
  if (camera.fitted || (hero && store.frame.round && camera.following)) camera.fit();
  else if (hero && camera.following) camera.follow(hero.shown);
  const pen = new Pen(sheet, camera),
    bodies = store.bodies.filter(({ x, y }) => camera.sees(x, y, 2));
  drawBackdrop(pen, bodies, now);
  pen.within(camera.shownPart(), () => drawLayers(pen, ON_THE_FLOOR, bodies));
  drawLayers(pen, ABOVE, bodies);
  pen.writeLabels();
  drawMinimap();
  sendView();
}

/** @param {number} now */
function animate(now) {
  requestAnimationFrame(animate);
  const elapsed = now - drawnAt;
  drawnAt = now;
  readFrame();
  if (!changed || !store.frame || camera.width === 0) return;
  changed = ease(1 - Math.exp(-elapsed / (store.frame.round ? 140 : 45)));
  draw(now);
}

export function showLegend() {
  const { ground } = store;
  const grounds = ground.tiles
    .map((tile) => ground.look(tile))
    .filter(({ name }) => !["floor", "wall", "open door"].includes(name));
  const states = [...new Set(store.bodies.map(lookOf))].sort((a, b) =>
    a.name.localeCompare(b.name),
  );
  const looks = new Map([...states, ...grounds].map((look) => [look.name, look]));
  show("legend", [...looks.values()], () => [...looks.values()].map(badge));
}

/** @param {string} name */
function layerSwitch(name) {
  const change = () => {
    if (!hiddenLayers.delete(name)) hiddenLayers.add(name);
    redraw();
  };
  return html("label", {}, html("input", { type: "checkbox", checked: "", change }), name);
}

const names = [...BENEATH, ...ON_THE_FLOOR, ...ABOVE].map(([name]) => name).filter(Boolean);
byId("layer-list").append(...[LIGHT, CONES, ...names].map(layerSwitch));
on("frame", redraw);
on("redraw", redraw);
on("connected", () => (sentView = ""));
new ResizeObserver(() => {
  Object.assign(camera, { width: sheet.clientWidth, height: sheet.clientHeight });
  if (store.frame && camera.width > 0) draw(drawnAt);
}).observe(sheet);
requestAnimationFrame(animate);

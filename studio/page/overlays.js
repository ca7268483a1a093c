/** What is drawn on the floor, under the bodies. Each gathers its shapes by colour, to paint them at once. */
import { camera } from "./camera.js";
import { lookOf } from "./looks.js";
import { box, circle, line, Shapes } from "./pen.js";
import { recentEvents, selectedBody, store } from "./store.js";

/** @import {Pen} from "./pen.js" */
/** @import {Body} from "./store.js" */

const FEW = 60; // more paths or homes than this are drawn plainly
const LONGEST_GAS = 60000;

/** @param {Pen} pen */
export function drawRegions(pen) {
  for (const { name, from, to, counts } of store.frame.regions) {
    pen.stroke(box(from[0], from[1], to[0] - from[0], to[1] - from[1]), "#7f9cff", 0.5, 1, [6, 4]);
    const tally = counts.map((one) => ` · ${one.class} ${one.count}/${one.wanted}`).join("");
    pen.label(name + tally, (from[0] + to[0]) / 2, from[1], "#a9bcff", { downs: [-8, 9, 22] });
  }
}

/** @param {Pen} pen */
export function drawHeat(pen) {
  const records = store.frame.inspected?.choices?.best ?? [],
    { cell } = store.ground.level;
  const places = records.filter((record) => record.event === "place");
  const scores = places.map((place) => place.score).sort((a, b) => a - b);
  // By rank, since a few dreadful places would otherwise make all the rest look alike.
  const ranks = new Map(scores.map((score, i) => [score, (i + 1) / scores.length]));
  for (const { x, y, score } of places) {
    const heat = ranks.get(score) ?? 0;
    pen.fill(
      box(x - cell * 0.46, y - cell * 0.46, cell * 0.92, cell * 0.92),
      `hsl(${235 - 75 * heat} 65% ${38 + 22 * heat}%)`,
      0.14 + 0.5 * heat ** 3,
    );
  }
  records
    .filter((record) => record.event === "option" && !record.reason && "x" in record)
    .sort((a, b) => b.score - a.score)
    .slice(0, 3)
    .forEach(({ x, y }, i) =>
      pen.label(`${i + 1}`, x, y, "#141822", { paper: "#fff", downs: [0, -26], rank: 1 }),
    );
}

/** @param {Pen} pen */
export function drawPaths(pen) {
  for (const { points, loop } of store.stage.routes)
    pen.stroke(line(loop ? [...points, points[0]] : points), "#c5cee0", 0.22, 1, [2, 5]);
  const { paths } = store.frame,
    shapes = new Shapes();
  for (const { body: index, points } of paths) {
    const body = store.bodies[index],
      { colour } = lookOf(body);
    if (paths.length <= FEW || body === selectedBody()) {
      pen.stroke(line([[body.shown.x, body.shown.y], ...points]), colour, 0.75, 1.5, [5, 4]);
      pen.fill(circle(...points[points.length - 1], 3 * pen.pixel), colour);
    } else {
      const shape = shapes.of(colour);
      shape.moveTo(body.x, body.y);
      for (const point of points) shape.lineTo(point[0], point[1]);
    }
  }
  for (const [colour, shape] of shapes) pen.stroke(shape, colour, 0.3, 0.99 / devicePixelRatio);
}

/** @param {Pen} pen @param {Body[]} bodies */
export function drawHomes(pen, bodies) {
  const selected = selectedBody(),
    size = 4 * pen.pixel;
  for (const body of bodies.length <= FEW ? bodies : selected ? [selected] : []) {
    if (!body.state || body.player || !body.alive) continue;
    const [x, y] = body.home,
      chosen = body === selected;
    const house = line([
      [x - size, y + size],
      [x - size, y],
      [x, y - size * 1.2],
      [x + size, y],
      [x + size, y + size],
      [x - size, y + size],
    ]);
    pen.stroke(house, "#c5cee0", chosen ? 0.9 : 0.35);
    if (chosen && Math.hypot(x - body.x, y - body.y) > 1)
      pen.label("home", x, y, "#939db2", { downs: [13, -13], rank: 4 });
    if (!chosen || body.leash <= 0) continue;
    pen.stroke(circle(x, y, body.leash), "#c5cee0", 0.45, 1, [10, 6]);
    for (const side of [-1, 1])
      pen.label(`leash ${body.leash} m`, x + side * body.leash, y, "#939db2", { rank: 4 });
  }
}

/** @param {Pen} pen */
export function drawScent(pen) {
  const { context, pixel } = pen;
  context.fillStyle = "#d7a8ff";
  for (const { points } of store.frame.scents)
    for (const [x, y, strength] of points) {
      context.globalAlpha = 0.6 * strength;
      context.fillRect(x - 1.5 * pixel, y - 1.5 * pixel, 3 * pixel, 3 * pixel);
    }
  context.globalAlpha = 1;
}

/** @param {Pen} pen */
export function drawLastKnown(pen) {
  /** Many may have lost the same target at the same place. @type {Set<string>} */
  const drawn = new Set();
  for (const { body: index, points } of store.frame.last_known)
    for (const point of points) {
      const body = store.bodies[index];
      if (!drawn.has(point.join()))
        pen.stroke(circle(...point, 9 * pen.pixel), "#fff", 0.7, 1.5, [3, 3]);
      drawn.add(point.join());
      if (body !== selectedBody()) continue;
      pen.stroke(line([[body.shown.x, body.shown.y], point]), "#fff", 0.35, 1, [1, 4]);
      pen.label("last known", ...point, "#c5cee0", { downs: [-18, 18, -30], rank: 4 });
    }
}

/** @param {Pen} pen */
export function drawSounds(pen) {
  const { sounds, round, t: now } = store.frame;
  for (const { at, radius, t, footsteps } of sounds) {
    const age = round ? 0.6 : (now - t) / 1000; // in turns the clock stands still
    if (footsteps && (round || sounds.length > FEW)) continue;
    pen.stroke(
      circle(...at, radius * Math.min(1, 0.15 + age * 2)),
      "#9fe3ff",
      Math.max(0, 1 - age) * (footsteps ? 0.14 : 0.6),
      footsteps ? 1 : 1.5,
    );
  }
}

/** Smoke is the world's. Gas is the arena's, and is known by the event that released it. @param {Pen} pen */
export function drawClouds(pen) {
  for (const { at, radius } of store.frame.clouds)
    pen.fill(circle(...at, radius), pen.glow(...at, radius, "#aab2c0dd", "#aab2c066"));
  for (const { x, y, radius, applies, t, lasts } of gases()) {
    if (store.frame.t > t + 1000 * lasts) continue;
    const shape = store.ground.fan({ x, y }, 0, 360, radius, [], 5);
    pen.fill(shape, pen.glow(x, y, radius, "#c8e35699", "#c8e35633"));
    pen.stroke(shape, "#c8e356", 0.7, 1, [2, 3]);
    pen.label(applies, x, y - radius, "#c8e356", { downs: [-8, 9], rank: 3 });
  }
}

const gases = () => recentEvents("cloud", LONGEST_GAS).filter(({ applies }) => applies);

/** @param {Pen} pen */
export function drawMarks(pen) {
  const size = 4 * pen.pixel,
    marks = store.frame.marks.filter(({ at }) => camera.sees(...at, 1));
  for (const { at, kind } of marks) {
    const [x, y] = at;
    const diamond = line([
      [x, y - size],
      [x + size, y],
      [x, y + size],
      [x - size, y],
      [x, y - size],
    ]);
    pen.stroke(diamond, "#3fd9c6", 1, 1.5);
    if (marks.length <= 40) pen.label(kind, x, y, "#69b8ae", { downs: [13, -13], rank: 5 });
  }
}

/** @param {Pen} pen */
export function drawMissiles(pen) {
  for (const { at, direction } of store.frame.missiles)
    pen.stroke(line([at, [at[0] - 0.6 * direction[0], at[1] - 0.6 * direction[1]]]), "#fff", 1, 2);
}

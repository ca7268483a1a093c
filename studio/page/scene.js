/** The level, drawn in layers from the bottom up. */
import { camera } from "./camera.js";
import { byId, canvas, html, show } from "./dom.js";
import {
  drawAwareness,
  drawBarks,
  drawFigures,
  drawNames,
  drawWindUps,
  sizeOf,
} from "./figures.js";
import { COVER, DOOR, FLOOR, RADIANS, WALL } from "./ground.js";
import { badge, lookOf } from "./looks.js";
import { box, circle, line, Pen } from "./pen.js";
import { on, send, store } from "./store.js";

/** @import {Body} from "./store.js" */
/** @import {Mind} from "./protocol.js" */

const sheet = canvas("scene");
/** @type {Set<string>} */
const hiddenLayers = new Set();
let changed = true,
  drawnAt = 0,
  sentView = "";

export const redraw = () => (changed = true);

/** @param {(mind: Mind, body: Body) => void} draw */
const eachMind = (draw) => store.frame.minds.forEach((mind) => draw(mind, store.bodies[mind.body]));

/** @param {Body} body */
const isSelected = (body) => body.name === store.frame.inspected?.name;

/** Close up, cells get edges, and the floor shows how loud it is. @param {Pen} pen */
function drawCells(pen) {
  const { ground } = store,
    { cell, width, height } = ground.level,
    view = camera.view();
  const grid = new Path2D(),
    edges = new Path2D(),
    grain = new Path2D(),
    blocks = new Path2D();
  for (
    let y = Math.max(0, Math.floor(view.top / cell));
    y < Math.min(height, view.bottom / cell);
    y++
  )
    for (
      let x = Math.max(0, Math.floor(view.left / cell));
      x < Math.min(width, view.right / cell);
      x++
    ) {
      const value = ground.value(x, y),
        kind = value & 7,
        left = x * cell,
        top = y * cell;
      if (kind === WALL && (ground.value(x, y + 1) & 7) !== WALL)
        edges.rect(left, top + cell * 0.8, cell, cell * 0.2);
      if (kind === COVER || kind === DOOR)
        blocks.rect(left + cell * 0.15, top + cell * 0.15, cell * 0.7, cell * 0.7);
      if (kind !== FLOOR) continue;
      grid.rect(left, top, cell, pen.pixel);
      grid.rect(left, top, pen.pixel, cell);
      if (ground.terrain(value).loudness > 1)
        for (const along of [0.3, 0.7])
          grain.rect(left + cell * along, top + cell * along, 2 * pen.pixel, 2 * pen.pixel);
    }
  pen.fill(grid, "#fff", 0.035);
  pen.fill(grain, "#fff", 0.16);
  pen.fill(edges, "#000", 0.32);
  pen.stroke(blocks, "#000", 0.3);
}

/** @param {Pen} pen */
function drawGround(pen) {
  const { level, lit, plain } = store.ground;
  pen.context.imageSmoothingEnabled = false;
  pen.context.drawImage(
    hiddenLayers.has("Light and shadow") ? plain : lit,
    0,
    0,
    level.width * level.cell,
    level.height * level.cell,
  );
  if (level.cell * pen.scale >= 10) drawCells(pen);
}

/** @param {Pen} pen */
function drawLight(pen) {
  for (const [x, y, radius, brightness] of store.frame.lamps) {
    if (brightness > 0)
      pen.fill(
        store.ground.fan({ x, y }, 0, 360, radius, []),
        pen.glow(x, y, radius, "#ffd98a80", "#ffd98a00"),
        Math.min(1, brightness),
      );
    pen.fill(circle(x, y, 3.5 * pen.pixel), brightness > 0 ? "#fff3d1" : "#56617a");
    pen.stroke(circle(x, y, 7 * pen.pixel), "#ffd98a", 0.7, 2.5, [1.5, 4]);
  }
}

/** @param {Pen} pen */
function drawRegions(pen) {
  for (const { name, from, to, counts } of store.frame.regions) {
    pen.stroke(box(from[0], from[1], to[0] - from[0], to[1] - from[1]), "#7f9cff", 0.55, 1, [6, 4]);
    const tally = counts.map(([kind, count, wanted]) => ` · ${kind} ${count}/${wanted}`).join("");
    pen.label(name + tally, (from[0] + to[0]) / 2, from[1], 9, "#a9bcff");
  }
}

/** Once a creature is selected, the cones of the others step back. @param {Pen} pen */
function drawCones(pen) {
  const { minds, clouds, inspected } = store.frame;
  eachMind(({ cones }, body) => {
    const { x, y, facing } = body.shown,
      { colour } = lookOf(body);
    const strength = isSelected(body) ? 1 : inspected || minds.length > 8 ? 0.4 : 0.75;
    for (const [offset, arc, range, glimpse] of cones) {
      if (range <= 0) continue;
      const shape = store.ground.fan(
        body.shown,
        facing + offset,
        arc,
        range,
        clouds,
        minds.length > 30 ? 4 : 0.75,
      );
      const weight = strength * (glimpse ? 0.3 : Math.min(1, 80 / arc));
      pen.fill(
        shape,
        minds.length > 30 ? `${colour}30` : pen.glow(x, y, range, `${colour}66`, `${colour}14`),
        weight,
      );
      pen.stroke(shape, colour, glimpse ? strength * 0.3 : weight * 0.5, 1, glimpse ? [3, 4] : []);
    }
  });
}

/** @param {Pen} pen */
function drawHeat(pen) {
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
      0.18 + 0.55 * heat ** 3,
    );
  }
  const ranked = records.filter(
    (record) => record.event === "option" && !record.reason && "x" in record,
  );
  ranked
    .sort((a, b) => b.score - a.score)
    .slice(0, 3)
    .forEach(({ x, y }, i) => pen.label(`${i + 1}`, x, y, 0, "#141822", "#fff"));
}

/** @param {Pen} pen */
function drawPaths(pen) {
  for (const { points, loop } of store.stage.routes)
    pen.stroke(line(loop ? [...points, points[0]] : points), "#c5cee0", 0.22, 1, [2, 5]);
  eachMind(({ path }, body) => {
    if (path.length === 0) return;
    pen.stroke(
      line([[body.shown.x, body.shown.y], ...path]),
      lookOf(body).colour,
      0.75,
      1.5,
      [5, 4],
    );
    pen.fill(circle(...path[path.length - 1], 3 * pen.pixel), lookOf(body).colour);
  });
}

/** @param {Pen} pen */
function drawHomes(pen) {
  eachMind(({ home, leash }, body) => {
    if (!body.state || body.player) return;
    const size = 4 * pen.pixel,
      [x, y] = home;
    const house = line([
      [x - size, y + size],
      [x - size, y],
      [x, y - size * 1.2],
      [x + size, y],
      [x + size, y + size],
      [x - size, y + size],
    ]);
    pen.stroke(house, "#c5cee0", isSelected(body) ? 0.9 : 0.35);
    if (leash > 0 && isSelected(body)) pen.stroke(circle(x, y, leash), "#c5cee0", 0.5, 1, [10, 6]);
  });
}

/** @param {Pen} pen */
function drawScent(pen) {
  eachMind(({ scent }) => {
    for (const [x, y, strength] of scent)
      pen.fill(circle(x, y, 2.5 * pen.pixel), "#d7a8ff", 0.6 * strength);
  });
}

/** @param {Pen} pen */
function drawLastKnown(pen) {
  eachMind(({ last_known }, body) => {
    for (const [x, y] of last_known) {
      pen.stroke(circle(x, y, 8 * pen.pixel), "#fff", 0.8, 1.5, [3, 3]);
      if (!isSelected(body)) continue;
      pen.stroke(
        line([
          [body.shown.x, body.shown.y],
          [x, y],
        ]),
        "#fff",
        0.35,
        1,
        [1, 4],
      );
      pen.label("last known", x, y, -16, "#c5cee0");
    }
  });
}

/** @param {Pen} pen */
function drawSounds(pen) {
  for (const [x, y, radius, age, footsteps] of store.frame.sounds)
    pen.stroke(
      circle(x, y, radius * Math.min(1, 0.15 + age * 2)),
      "#9fe3ff",
      Math.max(0, 1 - age) * (footsteps ? 0.14 : 0.7),
      footsteps ? 1 : 2,
    );
}

/** @param {Pen} pen */
function drawClouds(pen) {
  for (const [x, y, radius] of store.frame.clouds)
    pen.fill(circle(x, y, radius), pen.glow(x, y, radius, "#aab2c0dd", "#aab2c066"));
}

/** @param {Pen} pen */
function drawMarks(pen) {
  const size = 4 * pen.pixel,
    { marks } = store.frame;
  for (const [x, y, , kind] of marks) {
    pen.stroke(
      line([
        [x, y - size],
        [x + size, y],
        [x, y + size],
        [x - size, y],
        [x, y - size],
      ]),
      "#3fd9c6",
      1,
      1.5,
    );
    if (marks.length <= 40)
      pen.label(store.stage.names.mark_kinds[kind] ?? "", x, y, 12, "#69b8ae");
  }
}

/** @param {Pen} pen @param {Body[]} bodies */
function drawBodies(pen, bodies) {
  const { cell } = store.ground.level;
  for (const [x, y] of store.frame.hud?.turn?.reach ?? [])
    pen.fill(box(x - cell * 0.45, y - cell * 0.45, cell * 0.9, cell * 0.9), "#5cc8ff", 0.16);
  for (const [x, y, , angle] of store.frame.missiles)
    pen.stroke(
      line([
        [x, y],
        [x - 0.6 * Math.cos(angle * RADIANS), y - 0.6 * Math.sin(angle * RADIANS)],
      ]),
      "#fff",
      1,
      2,
    );
  for (const body of bodies.filter(isSelected))
    pen.stroke(
      circle(body.shown.x, body.shown.y, sizeOf(body, pen.scale) * 1.3 + 9 * pen.pixel),
      "#fff",
      0.9,
      1.5,
      [7, 5],
    );
  drawFigures(pen, bodies);
}

/** Those without a name cannot be switched off. @type {[string, (pen: Pen, bodies: Body[]) => void][]} */
const LAYERS = [
  ["", drawGround],
  ["Light and shadow", drawLight],
  ["Sight cones", drawCones],
  ["Heat map of a choice", drawHeat],
  ["Regions", drawRegions],
  ["Scent", drawScent],
  ["Homes and leashes", drawHomes],
  ["Paths and routes", drawPaths],
  ["Sounds", drawSounds],
  ["Wind-ups", drawWindUps],
  ["Clouds", drawClouds],
  ["", drawBodies],
  ["Awareness", drawAwareness],
  ["Barks and hits", drawBarks],
  ["Names and health", drawNames],
  ["Last known positions", drawLastKnown],
  ["Marks", drawMarks],
];

/** Returns whether anyone is still on the way. @param {number} share */
function ease(share) {
  let moving = false;
  for (const { shown, x, y, facing } of store.bodies) {
    const turn = ((facing - shown.facing + 540) % 360) - 180;
    moving ||= Math.abs(x - shown.x) + Math.abs(y - shown.y) + Math.abs(turn) / 50 > 0.01;
    shown.x += (x - shown.x) * share;
    shown.y += (y - shown.y) * share;
    shown.facing = (shown.facing + turn * share) % 360;
  }
  return moving;
}

function drawMinimap() {
  const map = canvas("minimap"),
    hero = store.named.get(store.frame.hud?.name ?? "");
  map.hidden = !hero;
  if (!hero) return;
  map.classList.toggle("left", hero.x > camera.x + (sheet.clientWidth / 2 - 260) / camera.scale);
  const [left, top, right, bottom] = camera.bounds();
  const scale = Math.min(190 / (right - left), 120 / (bottom - top));
  Object.assign(map.style, {
    width: `${(right - left) * scale}px`,
    height: `${(bottom - top) * scale}px`,
  });
  const pen = new Pen(map, { x: (left + right) / 2, y: (top + bottom) / 2, scale });
  pen.context.imageSmoothingEnabled = false;
  pen.context.drawImage(store.ground.lit, left, top, right - left, bottom - top);
  drawFigures(
    pen,
    [...store.bodies.filter((body) => body.enemy && body.alive), hero].map((body) => ({
      ...body,
      radius: 3.6 / scale,
    })),
  );
}

function draw() {
  const hero = store.named.get(store.frame.hud?.name ?? "");
  if (camera.fitted) camera.fit();
  else if (hero && !store.frame.round) camera.follow(hero.shown);
  const view = camera.view(),
    pen = new Pen(sheet, camera);
  const bodies = store.bodies.filter(
    ({ x, y }) =>
      x > view.left - 2 && x < view.right + 2 && y > view.top - 2 && y < view.bottom + 2,
  );
  for (const [name, layer] of LAYERS) if (!hiddenLayers.has(name)) layer(pen, bodies);
  drawMinimap();
  const rough = Object.values(view)
    .map((edge) => Math.round(edge / 4))
    .join();
  if (rough !== sentView) send("view", view);
  sentView = rough;
}

/** @param {number} now */
function animate(now) {
  requestAnimationFrame(animate);
  const elapsed = now - drawnAt;
  drawnAt = now;
  if (!changed || !store.frame) return;
  changed = ease(1 - Math.exp(-elapsed / (store.frame.round ? 140 : 45)));
  draw();
}

function showLegend() {
  const { ground, stage } = store;
  const grounds = [...ground.values]
    .map((value) => ground.look(value))
    .map(([name, colour]) => ({
      name: typeof name === "number" ? stage.names.surfaces[name] : name,
      colour,
    }))
    .filter(({ name }) => name !== "floor" && name !== "wall");
  const states = [...new Set(store.bodies.map(lookOf))].sort((a, b) =>
    a.name.localeCompare(b.name),
  );
  const looks = new Map([...states, ...grounds].map((look) => [look.name, look]));
  show("legend", [...looks.keys()], () => [...looks.values()].map(badge));
}

/** @param {string} name */
function layerSwitch(name) {
  const change = () => {
    if (!hiddenLayers.delete(name)) hiddenLayers.add(name);
    redraw();
  };
  return html("label", {}, html("input", { type: "checkbox", checked: "", change }), name);
}

byId("layer-list").append(...LAYERS.filter(([name]) => name).map(([name]) => layerSwitch(name)));
on("frame", () => {
  redraw();
  showLegend();
});
on("connected", () => (sentView = ""));
new ResizeObserver(redraw).observe(sheet);
requestAnimationFrame(animate);

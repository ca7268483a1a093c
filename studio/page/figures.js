/** Bodies, and what is written around them. */
import { shorten } from "./dom.js";
import { RADIANS } from "./ground.js";
import { lookOf } from "./looks.js";
import { box, circle } from "./pen.js";
import { recentEvents, store } from "./store.js";

/** @import {Pen} from "./pen.js" */
/** @import {Body} from "./store.js" */

const NOSE = new Path2D("M2.05 0L1.4-.45V.45z");
const CROWD = 80; // more bodies than this in view get no names or bars

/** In metres, but never too small to make out. @param {Body} body @param {number} scale */
export const sizeOf = (body, scale) =>
  Math.max(body.radius * 0.85, Math.min(7, Math.max(2.2, scale * 0.5)) / scale);

/** @param {Pen} pen @param {Body[]} bodies */
export function drawFigures(pen, bodies) {
  const { context } = pen,
    base = context.getTransform();
  context.setLineDash([]);
  context.lineWidth = 0.3;
  context.strokeStyle = "#0b0e14";
  for (const body of bodies) {
    const { x, y, facing } = body.shown,
      look = lookOf(body),
      size = sizeOf(body, pen.scale);
    context.setTransform(
      base.a * size,
      0,
      0,
      base.d * size,
      base.e + base.a * x,
      base.f + base.d * y,
    );
    context.globalAlpha = body.disabled || !body.alive ? 0.65 : 1;
    context.fillStyle = look.colour;
    if (bodies.length <= CROWD) context.stroke(look.shape);
    context.fill(look.shape);
    if (!body.alive || (bodies.length > CROWD && pen.scale < 8)) continue;
    context.rotate(facing * RADIANS);
    context.fill(NOSE);
  }
  context.globalAlpha = 1;
  context.setTransform(base);
}

/** @param {Pen} pen @param {Body[]} bodies */
export function drawNames(pen, bodies) {
  if (bodies.length > CROWD) return;
  for (const body of bodies) {
    const { x, y } = body.shown,
      size = sizeOf(body, pen.scale),
      { pixel } = pen;
    const hurt = body.alive && body.health < 1,
      top = y + size * 1.3 + 3 * pixel;
    if (hurt) {
      pen.fill(box(x - 12 * pixel, top, 24 * pixel, 3 * pixel), "#0b0e14");
      pen.fill(
        box(x - 12 * pixel, top, 24 * pixel * body.health, 3 * pixel),
        body.health < 0.3 ? "#ff6b5e" : "#dfe4ee",
      );
    }
    pen.label(shorten(body.name, 22), x, top, hurt ? 11 : 7, body.alive ? "#dfe4ee" : "#7b8294");
  }
}

/** A ring that closes as awareness rises. @param {Pen} pen */
export function drawAwareness(pen) {
  for (const { body: index, awareness } of store.frame.minds) {
    const body = store.bodies[index];
    if (awareness <= 0 || body.player) continue;
    const { x, y } = body.shown,
      radius = sizeOf(body, pen.scale) * 1.3 + 4 * pen.pixel;
    const colour = awareness >= 1 ? "#ff6b5e" : awareness >= 0.4 ? "#ffc94d" : "#dfe4ee";
    pen.stroke(circle(x, y, radius), "#0b0e14", 0.6, 4);
    pen.stroke(circle(x, y, radius, -Math.PI / 2, (2 * awareness - 0.5) * Math.PI), colour, 1, 2.5);
    if (awareness >= 0.4)
      pen.label(
        awareness >= 1 ? "!" : "?",
        x + radius + 7 * pen.pixel,
        y - radius,
        0,
        "#141822",
        colour,
      );
  }
}

/** The ground that a blow threatens fills up as its wind-up runs. @param {Pen} pen @param {Body[]} bodies */
export function drawWindUps(pen, bodies) {
  const begun = new Map(
    recentEvents(5000)
      .filter((e) => e.event === "use")
      .map((e) => [e.actor, e.t]),
  );
  for (const body of bodies) {
    const {
      action,
      shown: { x, y, facing },
    } = body;
    if (!action || !body.windingUp) continue;
    const progress = Math.min(
      1,
      (store.frame.t - (begun.get(body.name) ?? 0)) / (action.windup || 1),
    );
    const range = action.on_self ? 1 : action.range,
      arc = action.on_self ? 360 : action.arc || (range > 5 ? 6 : 50);
    const whole = store.ground.fan(body.shown, facing, arc, range, [], 4);
    pen.fill(store.ground.fan(body.shown, facing, arc, range * progress, [], 4), "#ff9a3d", 0.35);
    pen.stroke(whole, "#ff9a3d", 0.8);
    if (bodies.length <= CROWD)
      pen.label(action.name, x, y - sizeOf(body, pen.scale), -16, "#ffb877");
  }
}

/** @param {Pen} pen */
export function drawBarks(pen) {
  for (const event of recentEvents(2500).slice(-300).reverse()) {
    const body = store.named.get(event.actor ?? ""),
      age = store.frame.t - event.t;
    if (!body) continue;
    const { x } = body.shown,
      y = body.shown.y - sizeOf(body, pen.scale);
    if (event.event === "bark" || event.event === "emote")
      pen.label(
        shorten(String(event.line ?? `*${event.emote}*`).replaceAll("_", " "), 40),
        x,
        y,
        -32,
        "#141822",
        "#e9edf5",
      );
    if (event.event === "hit" && age < 700 && store.bodies.length <= CROWD)
      pen.label(`−${Math.round(event.damage)}`, x + 16 * pen.pixel, y, -4 - age / 50, "#ff8f85");
  }
}

/** Bodies, and what is written around them. */
import { shorten } from "./dom.js";
import { factionColour, lookOf, paintLook } from "./looks.js";
import { box, circle, Shapes } from "./pen.js";
import { overlayOf } from "./stamps.js";
import { heroBody, recentEvents, selectedBody, store } from "./store.js";

/** @import {Pen} from "./pen.js" */
/** @import {Body} from "./store.js" */

const CROWD = 80; // more bodies than this in view are stamped, and get no names or bars

/** In metres, but never too small to make out. @param {{radius: number}} body @param {number} scale */
export const sizeOf = ({ radius }, scale) =>
  Math.max(radius * 0.8, Math.min(7, Math.max(2.2, scale * 0.5)) / scale);

/** @param {Pen} pen @param {Body[]} bodies @param {number} [radius] in place of their own */
export function drawFigures(pen, bodies, radius) {
  const { context } = pen,
    { a: scale, e: left, f: top } = context.getTransform();
  const overlay = bodies.length > CROWD ? overlayOf(context.canvas) : undefined;
  context.save();
  context.setLineDash([]);
  context.resetTransform();
  for (const body of bodies) {
    const x = left + scale * body.shown.x,
      y = top + scale * body.shown.y,
      size = scale * (radius ?? sizeOf(body, pen.scale));
    if (overlay) overlay.stamp(lookOf(body), x, y, size, body.shown.facing);
    else {
      context.setTransform(size, 0, 0, size, x, y);
      context.globalAlpha = body.disabled || !body.alive ? 0.65 : 1;
      paintLook(context, lookOf(body), body.shown.facing);
      if (body.alive) pen.keepClear(body.shown.x, body.shown.y, size / scale);
    }
  }
  overlay?.layOn(context);
  context.restore();
}

/** The dead lie under the living, and the player is never hidden. @param {Pen} pen @param {Body[]} bodies */
export function drawBodies(pen, bodies) {
  const selected = selectedBody();
  /** @param {Body} body */
  const level = (body) => Number(body.alive) + Number(body.player);
  drawFigures(pen, bodies.length > CROWD ? bodies : bodies.toSorted((a, b) => level(a) - level(b)));
  if (!selected) return;
  const radius = sizeOf(selected, pen.scale) * 1.3 + 8 * pen.pixel;
  pen.stroke(circle(selected.shown.x, selected.shown.y, radius), "#fff", 0.9, 1.5, [7, 5]);
}

/** @param {Pen} pen @param {Body[]} bodies */
export function drawNames(pen, bodies) {
  const favoured = [selectedBody(), heroBody()],
    { pixel } = pen;
  for (const body of bodies) {
    const first = body.player || favoured.includes(body);
    if (bodies.length > CROWD && !favoured.includes(body)) continue;
    const { x, y } = body.shown,
      size = sizeOf(body, pen.scale) * 1.3 * pen.scale + (body === favoured[0] ? 9 : 5),
      hurt = body.alive && body.health < 1;
    if (hurt) {
      const top = y + size * pixel,
        colour = body.health < 0.3 ? "#ff6b5e" : "#dfe4ee";
      pen.fill(box(x - 13 * pixel, top - pixel, 26 * pixel, 5 * pixel), "#0b0e14");
      pen.fill(box(x - 12 * pixel, top, 24 * pixel * body.health, 3 * pixel), colour);
      pen.keepClear(x, top + pixel, 3 * pixel);
    }
    const below = size + (hurt ? 12 : 7);
    pen.label(shorten(body.name, 22), x, y, body.alive ? factionColour(body.faction) : "#7b8294", {
      downs: [below, -size - 7, below + 13, -size - 20],
      rank: first ? 2 : body.alive ? 3 : 6,
    });
  }
}

/** A ring that closes as awareness rises. @param {Pen} pen @param {Body[]} bodies */
export function drawAwareness(pen, bodies) {
  const rings = new Shapes(),
    few = bodies.length <= CROWD;
  const startled = new Set(recentEvents("spot", store.frame.round ? 0 : 2000).map((e) => e.actor));
  for (const body of bodies) {
    const { awareness } = body;
    if (awareness <= 0 || body.player || (!few && awareness >= 1)) continue;
    const { x, y } = body.shown,
      radius = sizeOf(body, pen.scale) * 1.3 + 3 * pen.pixel;
    const colour = awareness >= 1 ? "#ff6b5e" : awareness >= 0.4 ? "#ffc94d" : "#dfe4ee";
    rings.of(colour).moveTo(x, y - radius);
    rings.of(colour).arc(x, y, radius, -Math.PI / 2, (2 * awareness - 0.5) * Math.PI);
    if (few && awareness >= 0.4 && (awareness < 1 || startled.has(body.name)))
      pen.label(awareness < 1 ? "?" : "!", x + radius + 7 * pen.pixel, y - radius, "#141822", {
        paper: colour,
        rank: 1,
      });
  }
  for (const [colour, ring] of rings) pen.stroke(ring, colour, 0.9, few ? 2 : 1);
}

/** The ground that a blow threatens fills up as its wind-up runs. @param {Pen} pen @param {Body[]} bodies */
export function drawWindUps(pen, bodies) {
  const begun = new Map(recentEvents("use", 5000).map(({ actor, t }) => [actor, t]));
  for (const body of bodies) {
    const { action, shown } = body;
    if (!action || !body.windingUp) continue;
    const spent = store.frame.t - (begun.get(body.name) ?? 0),
      progress = Math.min(1, spent / (action.windup || 1));
    const range = action.on_self ? 1 : action.range,
      arc = action.on_self ? 360 : action.arc || (range > 5 ? 6 : 50);
    /** @param {number} share */
    const sector = (share) => store.ground.fan(shown, shown.facing, arc, range * share, [], 8);
    pen.fill(sector(progress), "#ff9a3d", 0.35);
    if (bodies.length > CROWD) continue;
    pen.stroke(sector(1), "#ff9a3d", 0.8);
    pen.label(action.name, shown.x, shown.y - sizeOf(body, pen.scale), "#ffb877", {
      downs: [-16, -29],
      rank: 2,
    });
  }
}

/** What floats up from a body, by event. @type {Record<string, (event: any) => [text: string, colour: string]>} */
const OUTCOMES = {
  hit: ({ damage }) => [`−${Math.round(damage)}`, "#ff8f85"],
  heal: ({ amount }) => [`+${Math.round(amount)}`, "#6edc8c"],
  blocked: () => ["blocked", "#9fe3ff"],
  dodged: () => ["dodged", "#9fe3ff"],
  parried: () => ["parried", "#9fe3ff"],
  attack_missed: () => ["missed", "#939db2"],
  refuse: ({ reason }) => [`cannot: ${reason}`, "#ffc94d"],
  effect: ({ effect }) => [effect, "#c8e356"],
};

/** In turns the clock stands still, so the last few turns count as recent. @param {string} kind @param {number} age */
const fresh = (kind, age) =>
  recentEvents(kind, age)
    .filter(({ tick }) => !store.frame.round || tick > store.frame.tick - 2)
    .slice(-40)
    .reverse();

/** @param {Pen} pen @param {Body[]} bodies */
export function drawBarks(pen, bodies) {
  for (const { actor, line, emote } of [...fresh("bark", 2500), ...fresh("emote", 2500)]) {
    const body = store.named.get(actor ?? ""),
      text = shorten(String(line ?? `*${emote}*`).replaceAll("_", " "), 40);
    if (!body) continue;
    const y = body.shown.y - sizeOf(body, pen.scale);
    pen.label(text, body.shown.x, y, "#141822", { paper: "#e9edf5", downs: [-30, -50], rank: 1 });
  }
  for (const [kind, describe] of bodies.length > CROWD ? [] : Object.entries(OUTCOMES))
    for (const event of fresh(kind, 700)) {
      const body = store.named.get(event.actor ?? ""),
        [text, colour] = describe(event),
        up = -10 - (store.frame.t - event.t) / 50;
      if (!body) continue;
      const y = body.shown.y - sizeOf(body, pen.scale);
      pen.label(text, body.shown.x, y, colour, { downs: [up, up - 13, up - 26], rank: 1 });
    }
}

/** Play, pause and rewind, with a lane of states and events for each actor. */
import { byId, canvas, contextOf, field, offer, seconds, setText, shorten } from "./dom.js";
import { stateLook } from "./looks.js";
import { emit, on, send, store } from "./store.js";

/** @import {Happening} from "./protocol.js" */

const LEFT = 112,
  RIGHT = 20,
  LANE = 18,
  MOST_LANES = 40;
const USUAL_EVENTS = [
  "state",
  "choose",
  "use",
  "hit",
  "die",
  "glimpse",
  "spot",
  "lose",
  "hear",
  "smell",
  "bark",
  "spawn",
];
/** Events that get a tick in their actor's lane. @type {Record<string, string | undefined>} */
const TICKS = {
  use: "#ff9a3d",
  hit: "#ff6b5e",
  die: "#fff",
  spot: "#fff",
  glimpse: "#ffc94d",
  hear: "#9fe3ff",
  smell: "#d7a8ff",
  bark: "#e9edf5",
};

const sheet = canvas("timeline");
/** @type {Map<string | null, Happening[]>} */
const lanes = new Map();
const kinds = new Set(USUAL_EVENTS);
/** @type {string[]} */
let actors = [];
let width = 0;
/** A scrub sends its next tick only once the last has been shown. @type {{next?: number} | undefined} */
let seeking;

const span = () => Math.max(store.frame.end - store.frame.first, 1);
/** @param {number} tick */
const leftOf = (tick) =>
  LEFT + (Math.max(0, tick - store.frame.first) / span()) * (width - LEFT - RIGHT);
/** @param {number} left */
const tickAt = (left) =>
  Math.round(store.frame.first + ((left - LEFT) / (width - LEFT - RIGHT)) * span());

/** @param {number} n */
function seek(n) {
  if (seeking) seeking.next = n;
  else {
    seeking = {};
    send("seek", { n });
  }
}

/** @param {CanvasRenderingContext2D} context @param {string} name @param {number} top */
function drawLane(context, name, top) {
  const events = lanes.get(name) ?? [],
    changes = events.filter(({ event }) => event === "state");
  // No event tells of the state that a brain starts in.
  const start = changes.length ? changes[0].from : store.named.get(name)?.state;
  const born = events[0]?.event === "spawn" ? events[0].n : 0;
  const states = start ? [{ n: born, to: start }, ...changes] : changes;
  context.fillStyle = "#1f2533";
  context.fillRect(LEFT, top + 1, width - LEFT - RIGHT, LANE - 2);
  states.forEach(({ n, to }, i) => {
    const left = leftOf(n),
      length = leftOf(states[i + 1]?.n ?? store.frame.end) - left;
    context.fillStyle = `${stateLook(to).colour}55`;
    context.fillRect(left, top + 1, Math.max(1, length - 1), LANE - 2);
    context.fillStyle = stateLook(to).colour;
    if (length > 30 && length > context.measureText(to).width + 10)
      context.fillText(to, left + 5, top + LANE / 2 - 1);
  });
  for (const { event, n } of events) {
    context.fillStyle = TICKS[event] ?? "transparent";
    if (TICKS[event]) context.fillRect(leftOf(n) - 1, top + LANE - 4, 2, 3);
  }
}

export function drawTimeline() {
  const selected = store.frame.inspected?.name;
  actors = [
    ...new Set([selected ?? "", ...store.bodies.slice(0, MOST_LANES).map(({ name }) => name)]),
  ].filter(Boolean);
  sheet.style.height = `${Math.max(1, actors.length) * LANE + 2}px`;
  width = sheet.clientWidth;
  const context = contextOf(sheet);
  actors.forEach((name, i) => {
    context.fillStyle = name === selected ? "#fff" : "#939db2";
    context.fillText(shorten(name, 14), 12, (i + 0.5) * LANE);
    drawLane(context, name, i * LANE);
  });
  const now = leftOf(store.frame.n);
  context.fillStyle = "#14182299";
  context.fillRect(now, 0, width - now, actors.length * LANE);
  context.fillStyle = "#ffc94d";
  context.fillRect(now - 1, 0, 2, actors.length * LANE);
}

/** @param {Happening} event */
function describe(event) {
  const details = Object.entries(event).filter(
    ([key]) => !["t", "n", "event", "actor"].includes(key),
  );
  return `${seconds(event.t)} ${event.event} ${details.map(([key, value]) => `${key}=${value}`).join(" ")}`;
}

function showTransport() {
  const {
    n,
    first,
    end,
    t,
    round,
    playing,
    broke,
    speed,
    hash,
    break: [event, actor],
  } = store.frame;
  setText("play", playing ? "Pause" : "Play");
  setText("clock", round ? `round ${round}` : seconds(t));
  setText("hash", hash ?? "");
  byId("clock").style.color = broke ? "var(--accent)" : "";
  field("speed").value = String(speed);
  offer("break", ["", ...kinds], event ?? "", "nothing");
  offer(
    "break-actor",
    ["", ...store.bodies.slice(0, MOST_LANES).map(({ name }) => name)],
    actor ?? "",
    "anyone",
  );
  byId("break-actor").hidden = !event;
  Object.assign(field("scrub"), { min: first, max: end });
  if (!seeking) field("scrub").value = String(n);
}

const setBreak = () =>
  send("break", { event: field("break").value, actor: field("break-actor").value });

byId("play").onclick = () => send("play", { on: !store.frame.playing });
byId("back").onclick = () => send("step", { ticks: -1 });
byId("step").onclick = () => send("step", { ticks: 1 });
byId("restart").onclick = () => send("restart");
field("speed").onchange = () => send("speed", { speed: Number(field("speed").value) });
field("break").onchange = setBreak;
field("break-actor").onchange = setBreak;
field("scrub").oninput = () => seek(Number(field("scrub").value));
byId("keep").onsubmit = (event) => {
  event.preventDefault();
  send("save_case", { name: field("case-name").value.trim().replaceAll(" ", "_") });
};
sheet.onpointerdown = (/** @type {PointerEvent} */ event) => {
  if (event.offsetX < LEFT - 8) return emit("pick", actors[Math.floor(event.offsetY / LANE)] ?? "");
  sheet.setPointerCapture(event.pointerId);
  seek(tickAt(event.offsetX));
};
sheet.onpointermove = (/** @type {PointerEvent} */ event) => {
  if (sheet.hasPointerCapture(event.pointerId)) seek(tickAt(event.offsetX));
  const near = (lanes.get(actors[Math.floor(event.offsetY / LANE)]) ?? []).filter(
    ({ n }) => Math.abs(leftOf(n) - event.offsetX) < 5,
  );
  sheet.title = near.slice(0, 8).map(describe).join("\n");
};

on("events", (/** @type {{afresh: boolean, events: Happening[]}} */ { afresh, events }) => {
  if (afresh) lanes.clear();
  for (const event of events) {
    kinds.add(event.event);
    if (!lanes.get(event.actor)?.push(event)) lanes.set(event.actor, [event]);
  }
});
on("frame", () => {
  const next = seeking?.next;
  seeking = undefined;
  if (next !== undefined) seek(next);
  showTransport();
});

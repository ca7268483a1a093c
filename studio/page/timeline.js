/** Play, pause and rewind, with a lane of states and events for each actor. */
import { byId, canvas, contextOf, field, offer, seconds, setText, shorten } from "./dom.js";
import { stateLook } from "./looks.js";
import { emit, on, send, store } from "./store.js";

/** @import {Happening} from "./protocol.js" */

const LEFT = 112,
  RIGHT = 20,
  LANE = 18,
  RULER = 18,
  MOST_LANES = 40;
const INTERVALS = [0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 20, 30, 60, 120, 300, 600].map(
  (s) => s * 1000,
);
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
let width = 0,
  tickLength = 50,
  brokeAt = 0;
/** A scrub sends its next tick only once the last has been shown. @type {{next?: number} | undefined} */
let seeking;

/** Players first, as in a crowd they would get no lane. */
const laneNames = () =>
  [...store.bodies.filter(({ player }) => player), ...store.bodies.slice(0, MOST_LANES)]
    .slice(0, MOST_LANES)
    .map(({ name }) => name);
const span = () => Math.max(store.frame.last - store.frame.first, 1);
/** @param {number} tick */
const leftOf = (tick) =>
  LEFT + (Math.max(0, tick - store.frame.first) / span()) * (width - LEFT - RIGHT);
/** @param {number} left */
const tickAt = (left) =>
  Math.round(store.frame.first + ((left - LEFT) / (width - LEFT - RIGHT)) * span());

/** @param {number} tick */
async function seek(tick) {
  if (seeking) return void (seeking.next = tick);
  for (seeking = { next: tick }; seeking.next !== undefined;) {
    const wanted = seeking.next;
    seeking.next = undefined;
    await send("seek", { tick: wanted });
  }
  seeking = undefined;
  showTransport();
}

/** Marks along the scrubber. A turn takes no time, so where there are turns they mark the rounds. */
function drawRuler() {
  const { first, last, tick, t } = store.frame,
    context = contextOf(canvas("ruler"), width, RULER);
  const turns = store.events.get("turn") ?? [];
  /** @type {[tick: number, text: string][]} */
  const marks = turns
    .filter((turn, i) => turn.round !== turns[i - 1]?.round)
    .map((turn) => [turn.tick, `round ${turn.round}`]);
  if (turns.length === 0 && tick > 1) tickLength = t / (tick - 1);
  if (turns[0]?.tick > 2) tickLength = turns[0].t / (turns[0].tick - 2);
  const until = turns[0]?.tick ?? last,
    least = (70 / (width - LEFT - RIGHT)) * span() * tickLength;
  const every = INTERVALS.find((interval) => interval >= least) ?? least;
  for (
    let time = Math.ceil(((first - 1) * tickLength) / every) * every;
    tickLength > 0 && 1 + time / tickLength <= until;
    time += every
  )
    marks.push([1 + time / tickLength, `${Math.round(time) / 1000}s`]);
  context.fillStyle = "#141822";
  context.fillRect(0, 0, width, RULER);
  context.fillStyle = "#6f7a91";
  context.fillText("states · events", 12, RULER / 2);
  let free = 0;
  for (const [at, text] of marks.sort((a, b) => a[0] - b[0])) {
    const left = leftOf(at),
      right = left + context.measureText(text).width + 12;
    if (left < free || right > width) continue;
    free = right;
    context.fillStyle = "#39425a";
    context.fillRect(Math.round(left), 3, 1, RULER);
    context.fillStyle = "#939db2";
    context.fillText(text, left + 5, RULER / 2);
  }
}

/** @param {CanvasRenderingContext2D} context @param {string} name @param {number} top */
function drawLane(context, name, top) {
  const events = lanes.get(name) ?? [];
  const marks = events.filter(({ event }) => event === "state" || event === "spawn");
  if (marks[0]?.event !== "spawn") marks.unshift({ ...events[0], event: "spawn", tick: 0 });
  // No event tells of the state that a brain starts in, at first or on returning from death.
  const states = marks.flatMap(({ event, tick, to }, i) => {
    if (event === "state") return [{ tick, to }];
    const next = marks.find((later, at) => at > i && later.event === "state");
    const start = next ? next.from : store.named.get(name)?.state;
    return start ? [{ tick, to: start }] : [];
  });
  context.fillStyle = "#1f2533";
  context.fillRect(LEFT, top + 1, width - LEFT - RIGHT, LANE - 2);
  states.forEach(({ tick, to }, i) => {
    const left = leftOf(tick),
      length = leftOf(states[i + 1]?.tick ?? store.frame.last) - left;
    context.fillStyle = `${stateLook(to).colour}55`;
    context.fillRect(left, top + 1, Math.max(1, length - 1), LANE - 2);
    context.fillStyle = stateLook(to).colour;
    if (length > 30 && length > context.measureText(to).width + 10)
      context.fillText(to, left + 5, top + LANE / 2 - 1);
  });
  for (const { event, tick } of events) {
    context.fillStyle = TICKS[event] ?? "transparent";
    if (TICKS[event]) context.fillRect(leftOf(tick) - 1, top + LANE - 5, 2, 4);
  }
}

export function drawTimeline() {
  const selected = store.frame.inspected?.name,
    { clientHeight, scrollTop } = byId("lanes");
  actors = [...new Set([selected ?? "", ...laneNames()])].filter(Boolean);
  const height = Math.max(1, actors.length) * LANE + 2;
  sheet.style.height = `${height}px`;
  width = sheet.clientWidth;
  byId("scrubber").style.width = `${width}px`;
  drawRuler();
  const context = contextOf(sheet, width, height);
  context.fillStyle = "#141822";
  context.fillRect(0, 0, width, height);
  actors.forEach((name, i) => {
    if ((i + 1) * LANE < scrollTop || i * LANE > scrollTop + clientHeight) return;
    context.fillStyle = name === selected ? "#fff" : "#939db2";
    context.fillText(shorten(name, 14), 12, (i + 0.5) * LANE);
    drawLane(context, name, i * LANE);
  });
  const now = leftOf(store.frame.tick);
  context.fillStyle = "#14182299";
  context.fillRect(now, 0, width - now, actors.length * LANE);
  context.fillStyle = "#ffc94d";
  context.fillRect(now - 1, 0, 2, actors.length * LANE);
}

/** @param {Happening} event */
function describe(event) {
  const details = Object.entries(event).filter(
    ([key]) => !["t", "tick", "event", "actor"].includes(key),
  );
  return `${seconds(event.t)} ${event.event} ${details.map(([key, value]) => `${key}=${value}`).join(" ")}`;
}

function showTransport() {
  const { tick, first, last, t, round, playing, broke, speed, hash, inspected } = store.frame,
    { event, actor } = store.frame.break;
  setText("play", playing ? "Pause" : "Play");
  setText("clock", round ? `round ${round}` : seconds(t));
  setText("hash", hash ? `hash ${hash}` : "");
  byId("clock").classList.toggle("broke", broke);
  if (broke && !playing && brokeAt !== tick) emit("notice", { text: `Paused on \`${event}\`.` });
  brokeAt = broke ? tick : 0;
  field("speed").value = String(speed);
  offer("break", ["", ...kinds], event ?? "", "nothing");
  offer(
    "break-actor",
    [...new Set(["", ...laneNames(), actor ?? "", inspected?.name ?? ""])],
    actor ?? "",
    "anyone",
  );
  byId("break-actor").hidden = !event;
  Object.assign(field("scrub"), { min: first, max: last });
  if (!seeking) field("scrub").value = String(tick);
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
byId("keep").onsubmit = async (event) => {
  event.preventDefault();
  const name = field("case-name").value.trim().replaceAll(" ", "_");
  if (!(await send("save_case", { name }))) return;
  field("case-name").value = "";
  byId("scene").focus();
};
sheet.onpointerdown = (/** @type {PointerEvent} */ event) => {
  if (event.offsetX < LEFT - 8) return emit("pick", actors[Math.floor(event.offsetY / LANE)] ?? "");
  sheet.setPointerCapture(event.pointerId);
  seek(tickAt(event.offsetX));
};
sheet.onpointermove = (/** @type {PointerEvent} */ event) => {
  if (sheet.hasPointerCapture(event.pointerId)) seek(tickAt(event.offsetX));
  const near = (lanes.get(actors[Math.floor(event.offsetY / LANE)]) ?? []).filter(
    ({ tick }) => Math.abs(leftOf(tick) - event.offsetX) < 5,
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
on("frame", showTransport);
byId("lanes").onscroll = drawTimeline;

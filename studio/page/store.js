/** The connection to grue, and the last that it said. */
import { byId } from "./dom.js";
import { Ground } from "./ground.js";

/** @import {Action, Cast, Cone, Frame, Happening, Point, Stage} from "./protocol.js" */

/**
 * `shown` eases toward the true place, so that 20 ticks a second look smooth.
 * @typedef {{name: string, creature: string, faction: number, radius: number, home: Point,
 *   leash: number, x: number, y: number, facing: number, health: number, awareness: number,
 *   state?: string, action?: Action, cones: Cone[], alive: boolean, player: boolean,
 *   windingUp: boolean, disabled: boolean, enemy: boolean,
 *   shown: {x: number, y: number, facing: number}}} Body
 */

/**
 * The first three are missing until grue has sent them. Events are by kind.
 * @type {{stage: Stage, frame: Frame, ground: Ground, bodies: Body[], named: Map<string, Body>, events: Map<string, Happening[]>}}
 */
export const store = /** @type {any} */ ({ bodies: [], named: new Map(), events: new Map() });

/** Every page hears every answer, so its ids must be its own. */
const PAGE = Math.random().toString(36).slice(2);
/** @type {Cone[]} */
const BLIND = [];
/** @type {Map<string, ((message: any) => void)[]>} */
const listeners = new Map();
/** @type {Map<string, (done: boolean) => void>} */
const awaited = new Map();
/** @type {WebSocket | undefined} */
let socket;
/** It takes effect with the frame that follows it. @type {Cast | undefined} */
let newCast;
let asked = 0,
  unread = "";

/** @param {string} type @param {(message: any) => void} listener */
export function on(type, listener) {
  listeners.set(type, [...(listeners.get(type) ?? []), listener]);
}

/** @param {string} type @param {unknown} [message] */
export function emit(type, message) {
  for (const listener of listeners.get(type) ?? []) listener(message);
}

/**
 * Resolves once a frame has shown the effect, to whether grue carried it out.
 * @param {string} command @param {object} [details] @returns {Promise<boolean>}
 */
export function send(command, details) {
  if (socket?.readyState !== WebSocket.OPEN) return Promise.resolve(false);
  const id = `${PAGE} ${++asked}`;
  socket.send(JSON.stringify({ do: command, id, ...details }));
  return new Promise((resolve) => awaited.set(id, resolve));
}

/** Bodies keep their objects from frame to frame, as thousands of new ones would stutter. @param {Cast} cast */
function takeCast(cast) {
  store.bodies = cast.name.map((name, i) => ({
    name,
    creature: store.stage.names.creatures[cast.creature[i]],
    faction: cast.faction[i],
    radius: cast.radius[i],
    home: cast.home[i],
    leash: cast.leash[i],
    x: 0,
    y: 0,
    facing: 0,
    health: 1,
    awareness: 0,
    state: undefined,
    action: undefined,
    cones: BLIND,
    alive: true,
    player: false,
    windingUp: false,
    disabled: false,
    enemy: false,
    shown: store.named.get(name)?.shown ?? { x: NaN, y: NaN, facing: 0 },
  }));
  store.named = new Map(store.bodies.map((body) => [body.name, body]));
}

/** @param {Frame} frame */
function takeFrame(frame) {
  if (newCast) takeCast(newCast);
  newCast = undefined;
  const { names, actions } = store.stage,
    { x, y, facing, health, awareness, state, action, sight, flags } = frame.bodies;
  const jumps = !frame.playing || frame.tick < store.frame?.tick;
  store.frame = frame;
  store.bodies.forEach((body, i) => {
    body.x = x[i];
    body.y = y[i];
    body.facing = facing[i];
    body.health = health[i];
    body.awareness = awareness[i];
    body.state = state[i] < 0 ? undefined : names.states[state[i]];
    body.action = action[i] < 0 ? undefined : actions[action[i]];
    body.cones = sight[i] < 0 ? BLIND : frame.sights[sight[i]];
    body.alive = Boolean(flags[i] & 1);
    body.player = Boolean(flags[i] & 2);
    body.windingUp = Boolean(flags[i] & 4);
    body.disabled = Boolean(flags[i] & 8);
    body.enemy = Boolean(flags[i] & 16);
    if (jumps || Number.isNaN(body.shown.x)) body.shown = { x: x[i], y: y[i], facing: facing[i] };
  });
}

/** @param {{afresh: boolean, events: Happening[]}} message */
function takeEvents({ afresh, events }) {
  if (afresh) store.events.clear();
  for (const event of events)
    if (!store.events.get(event.event)?.push(event)) store.events.set(event.event, [event]);
}

/** @param {any} message */
function receive(message) {
  if (message.type === "stage") store.stage = message;
  if (message.type === "ground") store.ground = new Ground(store.stage.level, message);
  if (message.type === "cast") newCast = message;
  if (message.type === "events") takeEvents(message);
  if (message.type === "frame") takeFrame(message);
  if (message.type === "done") {
    awaited.get(message.id)?.(!message.failed);
    awaited.delete(message.id);
  }
  emit(message.type, message);
}

/** Frames wait to be read until one is needed, so a slow page skips them and never falls behind. */
export function readFrame() {
  const text = unread;
  unread = "";
  if (text) receive(JSON.parse(text));
}

export function connect() {
  let greeted = false;
  socket = new WebSocket(`ws://${location.host}/socket?token=${location.hash.slice(1)}`);
  socket.onmessage = (event) => {
    if (greeted && event.data.startsWith('{"type":"frame"')) return void (unread = event.data);
    const message = JSON.parse(event.data),
      first = !greeted;
    greeted ||= message.type === "stage";
    if (!greeted) return; // meant for a page that connected earlier
    byId("offline").hidden = true;
    if (first) emit("connected");
    if (message.type !== "events") readFrame();
    receive(message);
  };
  socket.onclose = () => {
    byId("offline").hidden = false;
    for (const resolve of awaited.values()) resolve(false);
    awaited.clear();
    setTimeout(connect, 700);
  };
}

/** Those of a kind, up to the present tick and at most `age` milliseconds old. @param {string} kind @param {number} age */
export function recentEvents(kind, age) {
  const events = store.events.get(kind) ?? [],
    { t, tick } = store.frame;
  let first = events.length;
  while (first > 0 && events[first - 1].t >= t - age) first--;
  return events.slice(first).filter((event) => event.tick <= tick);
}

export const selectedBody = () => store.named.get(store.frame.inspected?.name ?? "");
export const heroBody = () => store.named.get(store.frame.hud?.name ?? "");

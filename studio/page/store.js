/** The connection to grue, and the last that it said. */
import { byId } from "./dom.js";
import { Ground } from "./ground.js";

/** @import {Action, BodyRow, Frame, Happening, Stage} from "./protocol.js" */

/**
 * @typedef {{name: string, x: number, y: number, facing: number, radius: number, health: number,
 *   creature: string, state?: string, action?: Action, alive: boolean, player: boolean,
 *   windingUp: boolean, disabled: boolean, enemy: boolean,
 *   shown: {x: number, y: number, facing: number}}} Body
 */

/**
 * The first three are missing until grue has sent them.
 * @type {{stage: Stage, frame: Frame, ground: Ground, bodies: Body[], named: Map<string, Body>, events: Happening[]}}
 */
export const store = /** @type {any} */ ({ bodies: [], named: new Map(), events: [] });

/** @type {Map<string, ((message: any) => void)[]>} */
const listeners = new Map();
/** @type {WebSocket | undefined} */
let socket;

/** @param {string} type @param {(message: any) => void} listener */
export function on(type, listener) {
  listeners.set(type, [...(listeners.get(type) ?? []), listener]);
}

/** @param {string} type @param {unknown} [message] */
export function emit(type, message) {
  for (const listener of listeners.get(type) ?? []) listener(message);
}

/** @param {string} command @param {object} [details] */
export function send(command, details) {
  if (socket?.readyState === WebSocket.OPEN)
    socket.send(JSON.stringify({ do: command, ...details }));
}

/** `shown` eases toward the true place, so that 20 ticks a second look smooth. @param {BodyRow} row @returns {Body} */
function bodyOf([name, x, y, facing, radius, creature, state, action, flags, health]) {
  const { names, actions } = store.stage;
  return {
    name,
    x,
    y,
    facing,
    radius,
    health,
    creature: names.creatures[creature],
    state: names.states[state],
    action: actions[action],
    alive: Boolean(flags & 1),
    player: Boolean(flags & 2),
    windingUp: Boolean(flags & 4),
    disabled: Boolean(flags & 8),
    enemy: Boolean(flags & 16),
    shown: { x, y, facing },
  };
}

/** @param {Frame} frame */
function takeFrame(frame) {
  store.frame = frame;
  store.bodies = frame.bodies.map(bodyOf);
  if (frame.playing)
    for (const body of store.bodies) body.shown = store.named.get(body.name)?.shown ?? body.shown;
  store.named = new Map(store.bodies.map((body) => [body.name, body]));
}

/** @param {any} message */
function receive(message) {
  if (message.type === "stage") store.stage = message;
  else if (!store.stage) return; // meant for a page that connected earlier
  if (message.type === "ground") store.ground = new Ground(store.stage.level, message.runs);
  if (message.type === "events")
    store.events = message.afresh ? message.events : store.events.concat(message.events);
  if (message.type === "frame") {
    if (!store.ground) return;
    takeFrame(message);
  }
  emit(message.type, message);
}

export function connect() {
  socket = new WebSocket(`ws://${location.host}/socket?token=${location.hash.slice(1)}`);
  socket.onopen = () => {
    byId("offline").hidden = true;
    emit("connected");
  };
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = () => {
    byId("offline").hidden = false;
    setTimeout(connect, 700);
  };
}

/** What happened up to the present tick and at most `age` milliseconds ago. @param {number} age */
export function recentEvents(age) {
  const { events, frame } = store;
  let first = events.length;
  while (first > 0 && events[first - 1].t >= frame.t - age) first--;
  return events.slice(first).filter((event) => event.n <= frame.n);
}

/** Driving a body with keyboard and mouse. */
import { camera } from "./camera.js";
import { byId, field, setText } from "./dom.js";
import { box, circle } from "./pen.js";
import { emit, heroBody, on, send, store } from "./store.js";

/** @import {Pen} from "./pen.js" */
/** @import {Body} from "./store.js" */
/** @import {Hud, Point} from "./protocol.js" */

const ARMS_REACH = 1.8;
/** @type {Record<string, Point>} */
const DIRECTIONS = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};

/** @type {Set<string>} */
const pressed = new Set();
let held = "",
  pointer = { x: NaN, y: NaN };

/** @param {string} name */
const actionNamed = (name) => store.stage.actions.find((action) => action.name === name);
/** @param {string} command @param {object} [details] */
const order = (command, details) => send(command, { actor: heroBody()?.name, ...details });
const ownActions = () => store.stage.actions.filter(({ stock }) => !stock);

/** Those that content gives the body, or else the project's own. Defences have keys of their own. @param {Hud} hud */
export const kitOf = (hud) =>
  (hud.actions.length ? hud.actions : ownActions().map(({ name }) => name))
    .filter((name) => !actionNamed(name)?.blocks && !actionNamed(name)?.dodges)
    .slice(0, 6);

/** @param {Hud} hud */
export const spareActions = (hud) => ownActions().filter(({ name }) => !kitOf(hud).includes(name));

export function heldAction() {
  const kit = store.frame.hud ? kitOf(store.frame.hud).map(actionNamed) : [];
  return actionNamed(held) ?? kit.find((action) => !action?.on_self);
}

/** @param {string} name */
export function hold(name) {
  if (actionNamed(name)?.on_self) order("use", { action: name });
  else held = name;
  emit("hold");
  emit("redraw");
}

/** The body's own if it has one. @param {"blocks" | "dodges"} kind */
const defence = (kind) =>
  [...(store.frame.hud?.actions ?? []).map(actionNamed), ...ownActions()].find(
    (action) => action?.[kind],
  );

/** @param {"blocks" | "dodges"} kind */
function defend(kind) {
  const action = defence(kind);
  if (action) order("use", { action: action.name, at: [pointer.x || 0, pointer.y || 0] });
}

/** The place of the waiting turn's reach that is under a point. @param {{x: number, y: number}} at */
function reachAt({ x, y }) {
  const half = store.ground.level.cell / 2;
  return store.frame.hud?.turn?.reach.find(
    (place) => Math.abs(place[0] - x) <= half && Math.abs(place[1] - y) <= half,
  );
}

/** A click on the level. @param {{x: number, y: number}} at @param {Body | undefined} body @param {boolean} secondary */
export function act(at, body, secondary) {
  const action = heldAction(),
    { round, hud } = store.frame;
  if (round && !hud?.turn) return;
  if (round && !body && !secondary) {
    const place = reachAt(at);
    if (place) order("go", { at: place });
    else emit("notice", { text: "That is out of this turn's reach." });
  } else if (secondary && !round) defend("blocks");
  else if (action)
    order("use", {
      action: action.name,
      ...(action.on_actors && body ? { aim: body.name } : { at: [at.x, at.y] }),
    });
}

/** Where this turn can go, and how far the held action reaches. @param {Pen} pen */
export function drawAim(pen) {
  const hero = heroBody(),
    { cell } = store.ground.level;
  if (!hero) return;
  const pointed = reachAt(pointer),
    range = heldAction()?.range;
  for (const place of store.frame.hud?.turn?.reach ?? []) {
    const square = box(place[0] - cell * 0.45, place[1] - cell * 0.45, cell * 0.9, cell * 0.9);
    pen.fill(square, "#5cc8ff", place === pointed ? 0.45 : 0.16);
  }
  if (range) pen.stroke(circle(hero.shown.x, hero.shown.y, range), "#5cc8ff", 0.4, 1, [2, 5]);
}

/** The nearest. @param {Body} body */
function markInReach(body) {
  /** @param {{at: Point}} mark */
  const gap = ({ at }) => Math.hypot(at[0] - body.x, at[1] - body.y);
  return store.frame.marks
    .filter((mark) => gap(mark) < ARMS_REACH)
    .sort((a, b) => gap(a) - gap(b))
    .at(0);
}

/** A neighbouring cell too high or low to walk to. @param {Body} body */
function ledgeInReach(body) {
  const { ground } = store,
    { cell, step } = ground.level;
  if (ground.cells.length === 0) return undefined;
  const column = Math.floor(body.x / cell),
    row = Math.floor(body.y / cell);
  const here = ground.tile(column, row).height;
  return Object.values(DIRECTIONS)
    .filter(([dx, dy]) => {
      const { kind, height } = ground.tile(column + dx, row + dy);
      return kind === "floor" && Math.abs(height - here) > step;
    })
    .map(([dx, dy]) => [(column + dx + 0.5) * cell, (row + dy + 0.5) * cell])
    .at(0);
}

/** What the body can do besides actions; one without `run` is out of reach. @param {Body} body @param {Hud} hud */
export function deeds(body, hud) {
  if (store.frame.round)
    return [{ key: "E", name: "End turn", run: hud.turn ? () => send("end_turn") : undefined }];
  const mark = markInReach(body),
    ledge = ledgeInReach(body);
  return [
    { key: "E", name: "Pick up", run: mark && (() => order("take", { at: mark.at })) },
    { key: "F", name: "Climb", run: ledge && (() => order("put", { at: ledge })) },
    { key: "R", name: "Rest", run: () => send("rest") },
    ...(defence("blocks") ? [{ key: "B", name: "Block", run: () => defend("blocks") }] : []),
    ...(defence("dodges") ? [{ key: "Q", name: "Dodge", run: () => defend("dodges") }] : []),
  ];
}

/** @param {string} key */
export function perform(key) {
  const body = heroBody(),
    { hud } = store.frame;
  if (body && hud)
    deeds(body, hud)
      .find((deed) => deed.key === key)
      ?.run?.();
}

export function nextStance() {
  const { stances } = store.stage.names;
  order("stance", {
    stance: stances[(stances.indexOf(store.frame.hud?.stance ?? "") + 1) % stances.length],
  });
}

function walk() {
  const sum = [0, 1].map((axis) =>
    Math.sign([...pressed].reduce((total, code) => total + DIRECTIONS[code][axis], 0)),
  );
  const actor = store.frame.controlled;
  // A walk that turns have interrupted must still end, or it would go on after them.
  if (actor) send("walk", { actor, direction: store.frame.round ? [0, 0] : sum });
  camera.following = true;
}

/** @param {KeyboardEvent} event */
export function pressKey(event) {
  const { hud } = store.frame;
  if (!hud || event.repeat) return;
  const slot = kitOf(hud)[Number(event.code.replace("Digit", "")) - 1];
  if (event.code in DIRECTIONS) {
    event.preventDefault();
    if (store.frame.round) return;
    pressed.add(event.code);
    walk();
  } else if (slot) hold(slot);
  else if (event.code === "KeyC") nextStance();
  else if (event.code === "Escape") release();
  else perform(event.code.replace("Key", ""));
}

/** The selected player, or else the first. */
function candidate() {
  const players = store.bodies.filter((body) => body.player);
  return players.find(({ name }) => name === store.frame.inspected?.name) ?? players.at(0);
}

const release = () => send("release", { actor: store.frame.controlled });

byId("control").onclick = () => {
  if (store.frame.controlled) return release();
  held = "";
  send("control", { actor: candidate()?.name });
  send("play", { on: true });
  if (!store.frame.round) camera.closeIn();
  byId("scene").focus();
};
addEventListener("keyup", (event) => pressed.delete(event.code) && walk());
addEventListener("blur", () => {
  if (pressed.size === 0) return;
  pressed.clear();
  walk();
});
on("aim", (at) => {
  pointer = at;
  if (store.frame.hud?.turn) emit("redraw");
});
on("frame", () => {
  const { controlled } = store.frame,
    name = controlled ?? candidate()?.name;
  setText("control", controlled ? "Stop playing" : name ? `Play as ${name}` : "No player");
  field("control").hidden = store.stage.recording;
  field("control").disabled = !name;
  field("control").title = name ? "" : "Choose a case that has an actor with player: true";
});

/** Driving a body with keyboard and mouse, and its HUD. */
import { camera } from "./camera.js";
import { byId, dim, field, html, percent, setText, show, svg } from "./dom.js";
import { FLOOR } from "./ground.js";
import { on, recentEvents, send, store } from "./store.js";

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
const ICONS = {
  eye: "M2 12C6 5 18 5 22 12 18 19 6 19 2 12ZM9 12a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
  ear: "M6 9a6 6 0 0 1 12 0c0 5-5 5-5 9a3 3 0 0 1-6 0M10 9a2 2 0 0 1 4 0c0 2-3 2-3 4",
  nose: "M10 3c0 6-5 10-5 14 0 3 3 2 4 2s1 2 3 2 2-2 3-2 4 1 4-2c0-4-5-8-5-14",
};

/** @type {Set<string>} */
const pressed = new Set();
let held = "",
  pointer = { x: 0, y: 0 };

const hero = () => store.named.get(store.frame.hud?.name ?? "");
/** @param {string} name */
const actionNamed = (name) => store.stage.actions.find((action) => action.name === name);
/** @param {string} command @param {object} [details] */
const order = (command, details) => send(command, { actor: hero()?.name, ...details });

/** Those that content gives the body, or else all. @param {Hud} hud */
const kitOf = (hud) =>
  (hud.actions.length ? hud.actions : store.stage.actions.map(({ name }) => name)).slice(0, 6);

/** @param {string} name */
function hold(name) {
  if (actionNamed(name)?.on_self) order("use", { action: name });
  else held = name;
  showHud();
}

/** @param {"blocks" | "dodges"} defence */
function defend(defence) {
  const action = store.stage.actions.find((candidate) => candidate[defence]);
  if (action) order("use", { action: action.name, ...pointer });
}

/** A click on the level. @param {{x: number, y: number}} at @param {Body | undefined} body @param {boolean} secondary */
export function act(at, body, secondary) {
  const action = actionNamed(held);
  if (store.frame.round && !body && !secondary) order("go", at);
  else if (secondary && !store.frame.round) defend("blocks");
  else if (action)
    order("use", { action: held, ...at, aim: action.on_actors ? body?.name : undefined });
}

/** @param {Body} body */
function markInReach(body) {
  return store.frame.marks.find(([x, y]) => Math.hypot(x - body.x, y - body.y) < ARMS_REACH);
}

/** A neighbouring cell too high or low to walk to. @param {Body} body */
function ledgeInReach(body) {
  const { ground } = store,
    { cell, step } = ground.level;
  if (ground.cells.length === 0) return undefined;
  const column = Math.floor(body.x / cell),
    row = Math.floor(body.y / cell);
  const here = ground.terrain(ground.value(column, row)).height;
  return Object.values(DIRECTIONS)
    .filter(([dx, dy]) => {
      const value = ground.value(column + dx, row + dy);
      return (value & 7) === FLOOR && Math.abs(ground.terrain(value).height - here) > step;
    })
    .map(([dx, dy]) => ({ x: (column + dx + 0.5) * cell, y: (row + dy + 0.5) * cell }))
    .at(0);
}

/** What the body can do besides actions; one without `run` is out of reach. @param {Body} body @param {Hud} hud */
function deeds(body, hud) {
  if (store.frame.round)
    return [{ key: "E", name: "End turn", run: hud.turn ? () => send("end_turn") : undefined }];
  const mark = markInReach(body),
    ledge = ledgeInReach(body),
    { names, actions } = store.stage;
  return [
    {
      key: "E",
      name: "Pick up",
      run:
        mark && (() => order("take", { x: mark[0], y: mark[1], kind: names.mark_kinds[mark[3]] })),
    },
    { key: "F", name: "Climb", run: ledge && (() => order("climb", ledge)) },
    { key: "R", name: "Rest", run: () => send("rest") },
    ...(actions.some((action) => action.blocks)
      ? [{ key: "B", name: "Block", run: () => defend("blocks") }]
      : []),
    ...(actions.some((action) => action.dodges)
      ? [{ key: "Q", name: "Dodge", run: () => defend("dodges") }]
      : []),
  ];
}

/** @param {string} key */
function perform(key) {
  const body = hero(),
    { hud } = store.frame;
  if (body && hud)
    deeds(body, hud)
      .find((deed) => deed.key === key)
      ?.run?.();
}

function nextStance() {
  const { stances } = store.stage.names;
  order("stance", {
    stance: stances[(stances.indexOf(store.frame.hud?.stance ?? "") + 1) % stances.length],
  });
}

function walk() {
  const sum = [0, 1].map((axis) =>
    Math.sign([...pressed].reduce((total, code) => total + DIRECTIONS[code][axis], 0)),
  );
  if (hero() && !store.frame.round) order("walk", { x: sum[0], y: sum[1] });
}

/** @param {KeyboardEvent} event */
export function pressKey(event) {
  const { hud } = store.frame;
  if (!hud || event.repeat) return;
  const slot = kitOf(hud)[Number(event.code.replace("Digit", "")) - 1];
  if (event.code in DIRECTIONS) {
    pressed.add(event.code);
    walk();
  } else if (slot) hold(slot);
  else if (event.code === "KeyC") nextStance();
  else if (event.code === "Escape") order("release");
  else perform(event.code.replace("Key", ""));
}

/** @param {keyof typeof ICONS} icon @param {string} title @param {string} text @param {string} heat */
const sense = (icon, title, text, heat) =>
  html(
    "div",
    { class: `sense ${heat}`, id: icon, title },
    svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: ICONS[icon] })),
    text,
  );

/** @param {Hud} hud @param {boolean} smelled */
function senses({ seen, awareness, visibility, listeners, trail }, smelled) {
  const spotted = seen && awareness >= 1,
    light = percent(Math.round(visibility * 20) / 20);
  return [
    sense(
      "eye",
      "Can I be seen?",
      spotted ? "spotted" : seen ? "in view" : `${light} lit`,
      spotted ? "hot" : seen || visibility > 0.5 ? "warm" : "",
    ),
    sense(
      "ear",
      "Would a step be heard?",
      listeners ? `${listeners} in earshot` : "unheard",
      listeners ? "hot" : "",
    ),
    sense(
      "nose",
      "Can I be tracked?",
      smelled ? "smelled" : trail ? "a trail" : "no scent",
      smelled ? "hot" : trail ? "warm" : "",
    ),
  ];
}

/** @param {Hud["gauges"][0]} gauge */
function gaugeRow([name, value, most]) {
  const fill = html("div");
  fill.style.width = percent(Math.max(0, value / (most || 1)));
  if (name === "health") fill.style.background = "var(--red)";
  return [
    dim(name),
    html("div", { class: "bar" }, fill),
    html("span", {}, String(Math.round(value))),
  ];
}

/** @param {Body} body @param {Hud} hud */
function kitRows(body, hud) {
  const kit = kitOf(hud),
    others = store.stage.actions.filter(({ name }) => !kit.includes(name));
  const more = html(
    "select",
    {
      "aria-label": "Other actions",
      change: () => {
        hold(more.value);
        more.blur();
      },
    },
    html("option", { value: "" }, "other…"),
    ...others.map(({ name }) => html("option", { selected: name === held ? "" : undefined }, name)),
  );
  const stance = html(
    "button",
    { id: "stance", title: "Change stance", click: nextStance },
    html("kbd", {}, "C"),
    hud.stance,
  );
  const turn = hud.turn
    ? `${hud.turn.move} m and ${hud.turn.action ? "an" : "no"} action left`
    : "Others are moving";
  return [
    html(
      "div",
      {},
      dim("Held"),
      ...kit.map((name, i) =>
        html(
          "button",
          { "aria-pressed": name === held, click: () => hold(name) },
          html("kbd", {}, `${i + 1}`),
          name,
        ),
      ),
      others.length > 0 && more,
    ),
    html(
      "div",
      {},
      ...(store.frame.round
        ? [dim("Turn"), html("output", { id: "turn" }, turn)]
        : [dim("Stance"), stance]),
      ...deeds(body, hud).map(({ key, name, run }) =>
        html(
          "button",
          { disabled: run ? undefined : "", click: () => perform(key) },
          html("kbd", {}, key),
          name,
        ),
      ),
    ),
  ];
}

function showHud() {
  const body = hero(),
    { hud } = store.frame;
  byId("hud").hidden = !body;
  if (!body || !hud) return;
  if (!actionNamed(held)) held = kitOf(hud).find((name) => !actionNamed(name)?.on_self) ?? "";
  const smelled = recentEvents(5000).some(({ event }) => event === "smell");
  show("gauges", hud.gauges, () => hud.gauges.flatMap(gaugeRow));
  show(
    "senses",
    [hud.seen, hud.awareness >= 1, hud.visibility, hud.listeners, hud.trail, smelled],
    () => senses(hud, smelled),
  );
  show(
    "kit",
    [
      held,
      store.stage.file,
      kitOf(hud),
      hud.stance,
      hud.turn?.move,
      hud.turn?.action,
      deeds(body, hud).map(({ name, run }) => [name, !run]),
    ],
    () => kitRows(body, hud),
  );
}

/** The selected player, or else the first. */
function candidate() {
  const players = store.bodies.filter((body) => body.player);
  return players.find(({ name }) => name === store.frame.inspected?.name) ?? players.at(0);
}

byId("control").onclick = () => {
  if (hero()) return order("release");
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
on("aim", (at) => (pointer = at));
on("frame", () => {
  setText("control", hero() ? "Stop playing" : `Play as ${candidate()?.name ?? "nobody"}`);
  field("control").hidden = !candidate() || store.stage.recording;
  showHud();
});

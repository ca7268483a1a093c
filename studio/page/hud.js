/** The gauges, senses and kit of the body being played. */
import { byId, dim, html, percent, show, svg } from "./dom.js";
import { deeds, heldAction, hold, kitOf, nextStance, perform, spareActions } from "./play.js";
import { heroBody, on, store } from "./store.js";

/** @import {Body} from "./store.js" */
/** @import {Hud} from "./protocol.js" */

const ICONS = {
  eye: "M2 12C6 5 18 5 22 12 18 19 6 19 2 12ZM9 12a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
  ear: "M6 9a6 6 0 0 1 12 0c0 5-5 5-5 9a3 3 0 0 1-6 0M10 9a2 2 0 0 1 4 0c0 2-3 2-3 4",
  nose: "M10 3c0 6-5 10-5 14 0 3 3 2 4 2s1 2 3 2 2-2 3-2 4 1 4-2c0-4-5-8-5-14",
};

/** @param {keyof typeof ICONS} icon @param {string} title @param {string} text @param {string} heat */
const sense = (icon, title, text, heat) =>
  html(
    "div",
    { class: `sense ${heat}`, id: icon, title },
    svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: ICONS[icon] })),
    text,
  );

/** @param {Hud} hud */
function senses({ seen, awareness, visibility, listeners, trail, smelled }) {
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
function gaugeRow({ name, value, max }) {
  const fill = html("div");
  fill.style.width = percent(Math.min(1, Math.max(0, value / (max || 1))));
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
    held = heldAction()?.name,
    others = spareActions(hud);
  const more = html(
    "select",
    {
      "aria-label": "Other actions",
      change: () => {
        hold(more.value);
        more.blur();
      },
    },
    html("option", { value: "" }, "other"),
    ...others.map(({ name }) => html("option", { selected: name === held ? "" : undefined }, name)),
  );
  const stance = html(
    "button",
    { id: "stance", title: "Change stance", click: nextStance },
    html("kbd", {}, "C"),
    hud.stance,
  );
  const turn = hud.turn
    ? `${hud.name} has ${hud.turn.move} m and ${hud.turn.action ? "an" : "no"} action left`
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
  const body = heroBody(),
    { hud } = store.frame;
  byId("hud").hidden = !body;
  if (!body || !hud) return;
  show("gauges", hud.gauges, () => hud.gauges.flatMap(gaugeRow));
  show(
    "senses",
    [hud.seen, hud.awareness >= 1, hud.visibility, hud.listeners, hud.trail, hud.smelled],
    () => senses(hud),
  );
  show(
    "kit",
    [
      heldAction()?.name,
      hud.name,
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

on("frame", showHud);
on("hold", showHud);

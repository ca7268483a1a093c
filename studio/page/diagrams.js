/** A brain's states and a wheel, as pictures. */
import { html, listOf, percent, shorten, svg } from "./dom.js";
import { COLOURS, stateLook } from "./looks.js";

/** @import {Brain} from "./protocol.js" */

const WIDTH = 312,
  BOX_WIDTH = 88,
  BOX_HEIGHT = 24,
  ROW = 48,
  TANGLE = 12; // with more arrows than this, only those out of the live state are drawn

/** What leads from each state to each other, by "from to" indexes. @param {Brain} brain @param {string[]} states */
function transitions(brain, states) {
  /** @type {Map<string, string[]>} */
  const found = new Map();
  states.forEach((state, from) => {
    for (const rule of [...listOf(brain.rules), ...listOf(brain.states?.[state]?.rules)]) {
      const to = states.indexOf(rule.to ?? "");
      if (to < 0 || to === from || (rule.from && !listOf(rule.from).includes(state))) continue;
      const key = `${from} ${to}`;
      found.set(key, [
        ...(found.get(key) ?? []),
        listOf(rule.event).join(", ") || `when ${rule.when}`,
      ]);
    }
  });
  return found;
}

/** Where a line from a box's centre toward a point leaves the box. @param {number[]} centre @param {number[]} toward */
function edgeOf([x, y], [towardX, towardY]) {
  const dx = towardX - x,
    dy = towardY - y;
  const share = Math.min((BOX_WIDTH / 2 + 2) / Math.abs(dx), (BOX_HEIGHT / 2 + 2) / Math.abs(dy));
  return [x + dx * share, y + dy * share];
}

/**
 * It bows toward the middle, clear of other boxes, and to one side so that the way back has room.
 * @param {number[]} from @param {number[]} to @param {number[]} middle @param {boolean} live @param {string} causes
 */
function arrow(from, to, middle, live, causes) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]),
    aside = [(from[1] - to[1]) / length, (to[0] - from[0]) / length];
  const pull = Math.abs(to[1] - from[1]) > 1.5 * ROW ? 0.8 : 0.3;
  const bend = [0, 1].map(
    (axis) => ((from[axis] + to[axis]) / 2) * (1 - pull) + middle[axis] * pull + 8 * aside[axis],
  );
  const end = edgeOf(to, bend),
    angle = (Math.atan2(end[1] - bend[1], end[0] - bend[0]) * 180) / Math.PI,
    colour = live ? "#dfe4ee" : "#343d53";
  return svg(
    "g",
    {},
    svg("title", {}, causes),
    svg("path", { d: `M${edgeOf(from, bend)}Q${bend} ${end}`, fill: "none", stroke: colour }),
    svg("path", {
      d: "M1 0L-6 3V-3z",
      fill: colour,
      transform: `translate(${end}) rotate(${angle})`,
    }),
  );
}

/** @param {Brain} brain @param {string | null} live */
export function stateDiagram(brain, live) {
  const states = Object.keys(brain.states ?? {}),
    rows = Math.max(1, Math.floor(states.length / 2));
  const height = rows * ROW + BOX_HEIGHT + 4;
  const places = states.map((_, i) => {
    // round an oval, in evenly spaced rows
    const across = Math.sin((2 * Math.PI * i) / states.length),
      row = Math.min(i, states.length - i);
    return [
      WIDTH / 2 + Math.sign(across) * Math.abs(across) ** 0.6 * (WIDTH / 2 - 46),
      BOX_HEIGHT / 2 + 2 + row * ROW,
    ];
  });
  const arrows = [...transitions(brain, states)].map(([key, causes]) => {
    const [from, to] = key.split(" ").map(Number);
    return {
      live: states[from] === live,
      shape: arrow(
        places[from],
        places[to],
        [WIDTH / 2, height / 2],
        states[from] === live,
        causes.join("; "),
      ),
    };
  });
  const boxes = states.map((state, i) => {
    const { colour } = stateLook(state),
      lit = state === live;
    return svg(
      "g",
      { transform: `translate(${places[i]})`, "aria-current": lit },
      svg("rect", {
        x: -BOX_WIDTH / 2,
        y: -BOX_HEIGHT / 2,
        width: BOX_WIDTH,
        height: BOX_HEIGHT,
        rx: 12,
        fill: lit ? colour : "#1f2533",
        stroke: colour,
        "stroke-opacity": 0.55,
      }),
      svg(
        "text",
        { y: 4, fill: lit ? "#0b0e14" : "#c5cee0", "font-weight": lit ? 700 : 400 },
        shorten(state, 14),
      ),
    );
  });
  return svg(
    "svg",
    {
      class: "diagram",
      viewBox: `0 0 ${WIDTH} ${height}`,
      role: "img",
      "aria-label": `States, now ${live}`,
    },
    ...arrows
      .filter((one) => one.live || arrows.length <= TANGLE)
      .sort((a, b) => Number(a.live) - Number(b.live))
      .map(({ shape }) => shape),
    ...boxes,
  );
}

/** What would take it out of its live state. @param {Brain} brain @param {string | null} live */
export function exits(brain, live) {
  const states = Object.keys(brain.states ?? {});
  const rows = [...transitions(brain, states)].flatMap(([key, causes]) => {
    const [from, to] = key.split(" ").map((index) => states[Number(index)]),
      text = [...new Set(causes)].join("; ");
    const cells = [
      html("td", { class: "mark" }, `→ ${to}`),
      html("td", { class: "dim", title: text }, shorten(text, 70)),
    ];
    return from === live ? [html("tr", {}, ...cells)] : [];
  });
  return html(
    "details",
    {},
    html("summary", { class: "plain" }, `Ways out of ${live}`),
    html("table", {}, ...rows),
  );
}

/** @param {{option: string, odds: number}[]} slices */
export function wheel(slices) {
  let turned = 0;
  const arcs = slices.map(({ odds }, i) => {
    turned += odds;
    return svg("circle", {
      r: 34,
      fill: "none",
      stroke: COLOURS[i % COLOURS.length],
      "stroke-width": 28,
      pathLength: 1,
      "stroke-dasharray": `${Math.max(0, odds - 0.005)} 1`,
      transform: `rotate(${(turned - odds) * 360 - 90})`,
    });
  });
  const rows = slices.map(({ option, odds }, i) => {
    const swatch = html("td", { class: "mark" }, "●");
    swatch.style.color = COLOURS[i % COLOURS.length];
    return html(
      "tr",
      { class: odds ? "" : "dim" },
      swatch,
      html("td", {}, option),
      html("td", { class: "figure" }, percent(odds)),
    );
  });
  return html(
    "div",
    { class: "wheel" },
    svg(
      "svg",
      { viewBox: "-50 -50 100 100" },
      svg("circle", { r: 34, fill: "none", stroke: "#1f2533", "stroke-width": 28 }),
      ...arcs,
    ),
    html("table", {}, ...rows),
  );
}

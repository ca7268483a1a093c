/** A control for each value of one entry of the content. */
import { byId, field, html, offer, prose, section, show } from "./dom.js";
import { emit, on, send, store } from "./store.js";

/** @import {Knob, Status} from "./protocol.js" */
/** @typedef {{path: string[], value: string, merge?: boolean}} Change */

/** Where a slider ends when its field has no useful maximum. @type {Record<string, number>} */
const USUAL_MOST = { m: 20, s: 5, deg: 360, "%": 100, "m/s": 10, "deg/s": 720, "": 10 };

let chosen = { section: "creatures", name: "" };
/** @type {Knob[]} */
let knobs = [];
/** @type {Status["unsaved"]} */
let unsaved = [];
/** Each shows a newer value in its row, which is not rebuilt while someone drags it. @type {Map<string, (knob: Knob) => void>} */
const updaters = new Map();
/** The first is being answered. A drag's newer value replaces one still waiting. @type {Change[]} */
const changes = [];

/** @param {{path: string[]}} knob */
const keyOf = ({ path }) => path.join(".");

/** @param {Change} change */
async function tune(change) {
  if (change.merge && changes.length > 1) changes[changes.length - 1].value = change.value;
  else if (changes.push(change) === 1) {
    for (; changes.length > 0; changes.shift()) await send("tune", changes[0]);
    showKnobs();
  }
}

/** One plain number, in the unit that it is written in. @param {Knob} knob */
function quantityOf(knob) {
  const [, digits, unit] = /^(-?\d*\.?\d+) ?([a-z%°/]*)$/.exec(knob.value ?? "0") ?? [];
  if (digits === undefined) return undefined;
  const written = unit || (knob.unit === "%" && knob.value ? "" : knob.source ? "" : knob.unit);
  return { number: Number(digits), unit: written };
}

/** The field's limits, in that unit if it is the usual one. @param {Knob} knob @param {string} unit */
function limitsOf(knob, unit) {
  const factor = unit === "%" ? 100 : 1,
    usual = !unit || unit === knob.unit || unit === "%";
  const [min, max] = [knob.min, knob.max].map((limit) =>
    usual ? parseFloat(String(limit)) * factor : NaN,
  );
  return { min: min > -1e6 ? min : undefined, max: max < 1e6 ? max : undefined };
}

/** @param {Knob} knob @param {{number: number, unit: string}} quantity */
function sliderRange(knob, { number, unit }) {
  const limits = limitsOf(knob, unit);
  const usual = knob.unit === "%" && !unit ? 1 : (USUAL_MOST[unit || knob.unit] ?? 10);
  const max = Math.min(limits.max ?? Infinity, Math.max(usual, Math.abs(number) * 2.5));
  const min = Math.max(limits.min ?? -Infinity, number < 0 || knob.unit === "deg" ? -max : 0);
  const step = 10 ** Math.floor(Math.log10((max - min) / 50 || 1));
  return { min, max, step: knob.kind === "whole" ? Math.max(1, step) : step };
}

/** @param {Knob} knob */
function helpOf(knob) {
  const { min, max } = limitsOf(knob, knob.unit);
  const range =
    max !== undefined
      ? `${min ?? "up"} to ${max}${knob.unit}`
      : min !== undefined
        ? `from ${min}${knob.unit}`
        : knob.unit && `in ${knob.unit}`;
  const source = knob.source?.startsWith("--set") ? "" : (knob.source ?? "default");
  return [
    html("span", {}, ...prose(knob.help ?? "")),
    html("span", { class: "facts" }, html("span", {}, range || ""), html("span", {}, source)),
  ];
}

/** @param {Knob} knob @param {string} label */
function row(knob, label) {
  const { path } = knob,
    id = `knob:${keyOf(knob)}`,
    quantity = knob.kind === "text" || knob.kind === "bool" ? undefined : quantityOf(knob);
  const long = knob.kind === "text" && /\n|.{40}/.test(knob.value ?? ""),
    attributes = { id, placeholder: "not set", spellcheck: false };
  const input = long
    ? html("textarea", {
        ...attributes,
        rows: Math.min(10, Math.ceil((knob.value ?? "").length / 36)),
      })
    : html("input", { ...attributes, type: knob.kind === "bool" ? "checkbox" : "text" });
  const box = input instanceof HTMLInputElement && knob.kind === "bool" ? input : undefined;
  const ending = knob.value?.endsWith("\n") ? "\n" : ""; // as a block of lines has
  const slider =
    quantity &&
    html("input", {
      type: "range",
      "aria-label": `${label} slider`,
      ...sliderRange(knob, quantity),
    });
  const help = html("small"),
    element = html("div", {}, html("label", { for: id }, label), slider, input, help);
  let dragging = false,
    typing = false;
  input.oninput = () => (typing = true);
  input.onblur = () => (typing = false);
  input.onchange = () => {
    typing = false;
    tune({ path, value: box ? String(box.checked) : input.value.trim() + ending });
  };
  slider?.addEventListener("input", () => {
    input.value = slider.value + quantity?.unit;
    tune({ path, value: input.value, merge: dragging });
    dragging = true;
  });
  slider?.addEventListener("change", () => (dragging = false));
  updaters.set(keyOf(knob), (now) => {
    const changed = unsaved.some((change) => keyOf(change) === keyOf(now)),
      value = quantityOf(now);
    element.className = `knob ${now.kind} ${changed ? "changed" : now.source ? "" : "default"}`;
    help.replaceChildren(...helpOf(now));
    if (dragging || typing || changes.length > 0) return;
    input.value = now.value?.trimEnd() ?? "";
    if (box) box.checked = /^(true|yes|on)$/i.test(input.value);
    if (!slider || !quantity) return;
    slider.disabled = !value;
    if (value && value.unit !== quantity.unit) Object.assign(slider, sliderRange(now, value));
    if (value && value.number > Number(slider.max))
      slider.max = String(sliderRange(now, value).max);
    slider.value = String(value?.number ?? 0);
    quantity.unit = value?.unit ?? quantity.unit;
  });
  return element;
}

/** What is written comes first, and settings that only stock brains read come last. @param {Knob[]} shown */
function groups(shown) {
  const skip = Number(Boolean(chosen.section)) + Number(Boolean(chosen.name));
  /** @type {Map<string, Knob[]>} */
  const all = new Map();
  for (const knob of shown) {
    const title =
      knob.path.slice(skip, -1).join(" › ") ||
      (knob.stock && !knob.source
        ? `settings of ${knob.stock.replace(/:\d+$/, "")}`
        : knob.source
          ? "basics"
          : "defaults");
    all.set(title, [...(all.get(title) ?? []), knob]);
  }
  /** @param {Knob[]} group */
  const rank = (group) => (group.some((knob) => knob.source) ? 0 : group[0].stock ? 2 : 1);
  updaters.clear();
  return [...all]
    .sort((a, b) => rank(a[1]) - rank(b[1]))
    .map(([title, group]) =>
      section(title, "", ...group.map((knob) => row(knob, knob.path[knob.path.length - 1]))),
    );
}

function showKnobs() {
  const wanted = field("filter").value.trim().toLowerCase();
  const shown = knobs.filter((knob) =>
    `${keyOf(knob)} ${knob.help}`.toLowerCase().includes(wanted),
  );
  show("knobs", [store.stage.file, shown.map(keyOf)], () =>
    shown.length ? groups(shown) : [html("p", { class: "empty dim" }, "Nothing to tune here.")],
  );
  for (const knob of shown) updaters.get(keyOf(knob))?.(knob);
}

/** @param {string} part @param {string} name */
function choose(part, name) {
  const { sections } = store.stage,
    parts = ["", ...Object.keys(sections).filter((key) => sections[key].length)];
  const known = parts.includes(part) ? part : "",
    names = sections[known] ?? [""];
  chosen = { section: known, name: names.includes(name) ? name : names[0] };
  offer("section", parts, chosen.section, "scenario");
  offer("entry", names, chosen.name, "all of it");
  send("knobs", chosen);
}

field("section").onchange = () => choose(field("section").value, "");
field("entry").onchange = () => choose(chosen.section, field("entry").value);
field("filter").oninput = showKnobs;
on(
  "pick",
  (name) => store.named.has(name) && choose("creatures", store.named.get(name)?.creature ?? ""),
);
on("stage", () => choose(chosen.section, chosen.name));
on("knobs", (message) => {
  if (message.section !== chosen.section || message.name !== chosen.name) return;
  knobs = message.knobs;
  showKnobs();
});
on("status", (/** @type {Status} */ status) => {
  unsaved = status.unsaved;
  showKnobs();
  byId("unsaved").textContent = unsaved.length
    ? `${unsaved.length} unsaved change${unsaved.length > 1 ? "s" : ""}`
    : "";
  byId("unsaved").title = unsaved.map(({ set }) => set).join("\n");
  field("save").disabled = unsaved.length === 0;
  field("copy").disabled = unsaved.length === 0;
  field("undo").disabled = !status.can_undo;
});
byId("save").onclick = () => send("save");
byId("copy").onclick = async () => {
  const options = unsaved.map(({ set }) => `--set '${set.replaceAll("'", "'\\''")}'`).join(" ");
  await navigator.clipboard.writeText(options);
  emit("notice", { text: `Copied ${options}` });
};
byId("undo").onclick = () => send("undo");

/** The cast list, and the inside of one creature's head. */
import { exits, stateDiagram, wheel } from "./diagrams.js";
import { byId, dim, field, html, listOf, prose, seconds, section, show } from "./dom.js";
import { badge, factionColour, lookOf } from "./looks.js";
import { emit, on, send, store } from "./store.js";

/** @import {Body} from "./store.js" */
/** @import {Happening, Inspected, WhyLine} from "./protocol.js" */

const LISTED = 60;
/** @type {Record<string, string>} */
const TITLES = {
  state: "Why this state",
  goals: "Goal stack",
  beliefs: "Beliefs",
  cooldowns: "Cooldowns",
  choice: "Why it chose",
};

/** @param {unknown} value */
const brief = (value) =>
  typeof value === "number" ? String(Math.round(value * 100) / 100) : String(value ?? "none");

/** @param {Happening[]} records */
const termsOf = (records) =>
  records
    .filter(({ event }) => event === "term")
    .map(({ term, value }) => `${term}:\u00a0${brief(value)}`)
    .join(" · ");

/** @param {WhyLine} line */
function whyLine({ text, depth, source }) {
  const row = html(
    "p",
    { class: depth ? "line dim" : "line" },
    source && html("small", {}, source),
    ...prose(text),
  );
  row.style.paddingLeft = `${Math.min(depth, 8) * 9}px`;
  return row;
}

/** Each option, best first, with the terms that came before it. @param {Happening[]} records */
function optionsOf(records) {
  let first = 0;
  const options = records.flatMap((record, i) => {
    if (record.event !== "option") return [];
    const terms = records.slice(first, i).filter(({ event }) => event === "term");
    first = i;
    return [{ record, terms }];
  });
  return options.sort((a, b) => (b.record.score ?? -1e30) - (a.record.score ?? -1e30));
}

/** A row shows the terms that set its option apart, and all of them on hover. @param {Happening[]} records */
function ranking(records) {
  const options = optionsOf(records),
    scored = options.filter(({ record }) => !record.reason);
  /** @param {Happening} one */
  const tells = (one) =>
    one.value !== 0 &&
    (scored.length === 1 ||
      scored.some(
        ({ terms }) => !terms.some(({ term, value }) => term === one.term && value === one.value),
      ));
  const rows = options
    .slice(0, 6)
    .map(({ record, terms }, i) =>
      html(
        "tr",
        { class: record.reason ? "dim" : "", title: termsOf(terms) },
        html("td", { class: "mark" }, record.reason ? "–" : `${i + 1}`),
        html(
          "td",
          {},
          record.option,
          record.aim && ` → ${record.aim}`,
          html("div", { class: "dim" }, record.reason ?? termsOf(terms.filter(tells).slice(0, 3))),
        ),
        html("td", { class: "figure" }, record.reason ? "" : brief(record.score)),
      ),
    );
  const choice = records[records.length - 1];
  return section(
    "Best plans",
    `${choice.goal} at ${seconds(choice.t)}`,
    html("table", { id: "ranking" }, ...rows),
    html("p", { class: "line dim" }, "On the floor, the brightest places scored highest."),
  );
}

/** @param {Inspected} actor */
function skillTable({ skills, choices }) {
  const rows = listOf(skills).map((skill, i) => {
    const records = choices?.rows?.[i] ?? [],
      verdict = records.at(-1);
    return html(
      "tr",
      { class: verdict?.reason ? "failed" : "" },
      html(
        "td",
        { class: verdict && !verdict.reason ? "mark passed" : "mark" },
        verdict ? (verdict.reason ? "✗" : "✓") : "·",
      ),
      html(
        "td",
        {},
        html("b", {}, skill.use ?? String(skill)),
        " · ",
        ...prose(verdict ? (verdict.reason ?? "passed") : "not tried yet"),
        html(
          "div",
          { class: "dim" },
          termsOf(records) || skill.when || (skill.event && `on ${skill.event}`),
        ),
      ),
      html("td", { class: "figure dim" }, verdict && seconds(verdict.t)),
    );
  });
  return (
    rows.length > 0 &&
    section("Skills", "the first row that passes is used", html("table", { id: "skills" }, ...rows))
  );
}

function showInspected() {
  const actor = store.frame.inspected,
    body = store.named.get(actor?.name ?? "");
  for (const id of ["choices", "states", "why", "ask"]) byId(id).hidden = !actor;
  if (!actor || !body)
    return show("subject", null, () => [
      html("p", { class: "empty dim" }, "Click a creature to see into its head."),
    ]);
  const { name, creature, brain, state, table, wheels, choices, why, why_not } = actor;
  const summary = `${creature} · ${brain ?? "no"} brain · ${actor.hp}/${actor.max_hp}\u00a0hp`;
  show("subject", [name, summary, lookOf(body).name], () => [
    html("section", {}, html("h2", {}, name, badge(lookOf(body))), dim(summary)),
  ]);
  show("choices", [wheels, choices, actor.skills], () => [
    ...Object.entries(wheels).map(([goal, slices]) => section("Wheel", goal, wheel(slices))),
    choices?.best && ranking(choices.best),
    skillTable(actor),
  ]);
  show("states", [table, state], () => [
    table && section("States", "", stateDiagram(table, state), exits(table, state)),
  ]);
  show("why", why, () =>
    [...new Set(why.map((line) => line.section))].map((part) =>
      section(
        TITLES[part] ?? part,
        "",
        ...why.filter((line) => line.section === part).map(whyLine),
      ),
    ),
  );
  show("answer", why_not, () =>
    why_not?.length === 0 ? [dim("Nothing has that name.")] : (why_not ?? []).map(whyLine),
  );
}

/** @param {Body} body */
function castRow(body) {
  const pick = () => emit("pick", body.name),
    name = html("b", {}, body.name);
  name.style.color = factionColour(body.faction);
  // A list that changes between press and release would lose the click.
  return html(
    "button",
    { pointerdown: pick, click: pick },
    name,
    dim(body.creature),
    badge(lookOf(body)),
  );
}

function showCast() {
  const wanted = field("find").value.trim().toLowerCase();
  const found = wanted
    ? store.bodies.filter((body) =>
        `${body.name} ${body.creature} ${lookOf(body).name}`.toLowerCase().includes(wanted),
      )
    : store.bodies;
  const bodies = found.slice(0, LISTED),
    more = found.length - bodies.length,
    { factions } = store.stage.names;
  byId("finder").hidden = store.bodies.length <= 20 && !wanted;
  show(
    "actors",
    [wanted, more, factions, bodies.map((body) => [body.name, body.faction, lookOf(body).name])],
    () => [
      ...[...new Set(bodies.map(({ faction }) => faction))].map((id) =>
        section(
          factions[id] ?? "no faction",
          "",
          ...bodies.filter(({ faction }) => faction === id).map(castRow),
        ),
      ),
      more > 0 && html("p", { class: "empty dim" }, `and ${more} more`),
      bodies.length === 0 &&
        html(
          "p",
          { class: "empty dim" },
          wanted ? "Nobody matches." : "Nobody is here. Try one of the cases.",
        ),
    ],
  );
}

export function showPanels() {
  if (!byId("cast").hidden) showCast();
  if (!byId("inspect").hidden) showInspected();
}

field("find").oninput = showCast;
field("question").oninput = () =>
  send("select", { actor: store.frame.inspected?.name, why_not: field("question").value.trim() });
on("pick", (actor) => send("select", { actor, why_not: field("question").value.trim() }));

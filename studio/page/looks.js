/** A colour and a shape for each state, so that it shows without colour too. */
import { html, svg } from "./dom.js";
import { RADIANS } from "./ground.js";
import { on, store } from "./store.js";

/** @import {Body} from "./store.js" */
/** @typedef {{name: string, colour: string, outline: string, shape: Path2D}} Look */

const CIRCLE = "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0";
const OUTLINES = [
  CIRCLE,
  "M0-1.25L1.25 0 0 1.25-1.25 0z",
  "M0-1.25L1.25.95H-1.25z",
  "M-.9-.9H.9V.9H-.9z",
  "M0-1.3L.42-.5 1.28-.38.66.26.8 1.15 0 .74-.8 1.15-.66.26-1.28-.38-.42-.5z",
  "M0 1.25L1.25-.95H-1.25z",
  "M-.42-1.1H.42V-.42H1.1V.42H.42V1.1H-.42V.42H-1.1V-.42H-.42z",
];
export const COLOURS = [
  "#6edc8c",
  "#ffc94d",
  "#ff6b5e",
  "#b58cff",
  "#ff8fcb",
  "#3fd9c6",
  "#ff9a3d",
  "#c8e356",
  "#7f9cff",
];

/** The stock brains' states keep one look in every scenario. */
const USUAL = new Map([
  ["normal", 0],
  ["idle", 0],
  ["calm", 0],
  ["confused", 1],
  ["returning", 1],
  ["chase", 1],
  ["alerted", 2],
  ["battle", 2],
  ["attack", 2],
  ["enraged", 2],
  ["unconscious", 3],
]);

/** @param {string} name @param {string} colour @param {string} outline @returns {Look} */
const look = (name, colour, outline) => ({ name, colour, outline, shape: new Path2D(outline) });

const PLAYER = look("player", "#5cc8ff", "M0-1.2L1.05-.6V.6L0 1.2-1.05.6V-.6z");
const MINDLESS = look(
  "no brain",
  "#d5dae3",
  `${CIRCLE}M-.45 0a.45.45 0 1 1 .9 0a.45.45 0 1 1-.9 0`,
);
const DEAD = look(
  "dead",
  "#7b8294",
  "M-1-.6L-.6-1 0-.4.6-1 1-.6.4 0 1 .6.6 1 0 .4-.6 1-1 .6-.4 0z",
);

/** @type {Map<string, Look>} */
const given = new Map();
let unusual = 0,
  file = -1;

on("stage", () => {
  if (file === store.stage.file) return;
  file = store.stage.file;
  given.clear();
  unusual = 0;
});

/** @param {string} state */
export function stateLook(state) {
  if (state === "dead") return DEAD;
  let found = given.get(state);
  if (!found) {
    const index = USUAL.get(state) ?? 4 + unusual++;
    found = look(state, COLOURS[index % COLOURS.length], OUTLINES[index % OUTLINES.length]);
    given.set(state, found);
  }
  return found;
}

const NOSE = new Path2D("M2.05 0L1.4-.45V.45z");

/** Around the origin, with a size of 1. @param {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} context @param {Look} shown @param {number} facing */
export function paintLook(context, shown, facing) {
  context.lineWidth = 0.3;
  context.strokeStyle = "#0b0e14";
  context.fillStyle = shown.colour;
  context.stroke(shown.shape);
  context.fill(shown.shape);
  context.rotate(facing * RADIANS);
  if (shown !== DEAD) context.fill(NOSE);
}

const FACTIONS = ["#ffd9a8", "#b5e3ff", "#d2f0b8", "#ecc9ff", "#ffc4cf", "#b8f0e6"];

/** For names, so that sides can be told apart whatever state they are in. @param {number} id */
export const factionColour = (id) => (id < 0 ? "#dfe4ee" : FACTIONS[id % FACTIONS.length]);

/** @param {Body} body */
export function lookOf(body) {
  if (!body.alive) return DEAD;
  if (body.player) return PLAYER;
  return body.state ? stateLook(body.state) : MINDLESS;
}

/** @param {{name: string, colour: string, outline?: string}} look */
export const badge = ({ name, colour, outline = "M-1.2-1.2H1.2V1.2H-1.2z" }) =>
  html(
    "span",
    { class: "badge" },
    svg("svg", { viewBox: "-1.4 -1.4 2.8 2.8" }, svg("path", { d: outline, fill: colour })),
    name,
  );

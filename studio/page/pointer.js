/** The mouse over the level: pan, zoom, select, drag and make noises. */
import { camera } from "./camera.js";
import { byId, canvas, setText } from "./dom.js";
import { sizeOf } from "./figures.js";
import { act } from "./play.js";
import { redraw } from "./scene.js";
import { emit, on, send, store } from "./store.js";

/** @import {Body} from "./store.js" */

const NOISE_RADIUS = 12;
const sheet = canvas("scene");
let tool = "select";
/** @type {{body?: Body, left: number, top: number, moved: boolean} | undefined} */
let grip;

/** @param {{x: number, y: number}} at */
function bodyAt({ x, y }) {
  /** @param {Body} body */
  const gap = (body) => Math.hypot(body.x - x, body.y - y) - sizeOf(body, camera.scale);
  return store.bodies
    .filter((body) => gap(body) < 8 / camera.scale)
    .sort((a, b) => gap(a) - gap(b))
    .at(0);
}

/** @param {{x: number, y: number}} at @param {PointerEvent} event */
function click(at, event) {
  const body = bodyAt(at),
    { lamps, hud } = store.frame;
  const lamp = lamps.find(({ at: [x, y] }) => Math.hypot(x - at.x, y - at.y) < 9 / camera.scale);
  if (tool === "noise") send("noise", { at: [at.x, at.y], radius: NOISE_RADIUS });
  else if (hud && !event.altKey) act(at, body, event.button === 2);
  else if (!body && lamp && !store.stage.recording)
    send("lamp", { lamp: lamp.name, lit: !lamp.lit });
  else emit("pick", body?.name ?? "");
}

sheet.addEventListener("pointerdown", (event) => {
  if (!store.frame) return;
  sheet.setPointerCapture(event.pointerId);
  const body =
    event.button === 0 && !store.frame.hud && !store.stage.recording
      ? bodyAt(camera.toWorld(event.offsetX, event.offsetY))
      : undefined;
  grip = { body, left: event.offsetX, top: event.offsetY, moved: false };
});

sheet.addEventListener("pointermove", (event) => {
  if (!store.frame) return;
  const at = camera.toWorld(event.offsetX, event.offsetY);
  emit("aim", at);
  sheet.style.cursor =
    tool === "noise" || store.frame.hud ? "crosshair" : bodyAt(at) ? "pointer" : "grab";
  if (!grip) return;
  const dx = grip.left - event.offsetX,
    dy = grip.top - event.offsetY;
  grip.moved ||= Math.hypot(dx, dy) > (store.frame.hud ? 16 : 5); // hands shake in a fight
  if (!grip.moved) return;
  if (grip.body) send("put", { actor: grip.body.name, at: [at.x, at.y] });
  else camera.pan(dx / camera.scale, dy / camera.scale);
  Object.assign(grip, { left: event.offsetX, top: event.offsetY });
  redraw();
});

sheet.addEventListener("pointerup", (event) => {
  if (grip && !grip.moved) click(camera.toWorld(event.offsetX, event.offsetY), event);
  grip = undefined;
});

sheet.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    camera.zoom(
      Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.0015)),
      event.offsetX,
      event.offsetY,
    );
    redraw();
  },
  { passive: false },
);

sheet.addEventListener("contextmenu", (event) => event.preventDefault());

/** @param {string} chosen */
function choose(chosen) {
  tool = chosen;
  for (const name of ["select", "noise"]) byId(`tool-${name}`).ariaPressed = String(name === tool);
}

function hint() {
  const { hud, round } = store.frame;
  if (store.stage.recording)
    return "A recording: click a creature to inspect it · drag to pan · scroll to zoom";
  if (tool === "noise") return `Click to make a noise that carries ${NOISE_RADIUS} m`;
  if (!hud && !store.bodies.some(({ player }) => player) && store.stage.names.cases.length > 0)
    return "Click a creature to inspect it, or drag it · to play, choose a case with a player";
  if (!hud) return "Click a creature to inspect it, or drag it · drag to pan · scroll to zoom";
  if (round) return "Click a lit cell to move, a creature to act · right-click aims at the floor";
  return "WASD moves · click uses what you hold · Alt+click inspects";
}

for (const name of ["select", "noise"]) byId(`tool-${name}`).onclick = () => choose(name);
byId("fit").onclick = () => {
  camera.fitted = true;
  camera.following = false;
  redraw();
};
byId("control").addEventListener("click", () => choose("select"));
on("frame", () => setText("hint", hint()));
choose("select");

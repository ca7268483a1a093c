/** The frame of the page: the gallery, panels, messages and shortcuts. */
import { camera } from "./camera.js";
import { byId, field, html, offer, prose, setText, show } from "./dom.js";
import "./hud.js";
import { showPanels } from "./inspect.js";
import { pressKey } from "./play.js";
import "./pointer.js";
import { showLegend } from "./scene.js";
import { connect, on, send, store } from "./store.js";
import { drawTimeline } from "./timeline.js";
import "./tune.js";

/** @import {Stage, Status} from "./protocol.js" */

const PANELS = ["cast", "inspect", "tune"];
const PANEL_EVERY = 120; // milliseconds: text that changes faster cannot be read
/** Buttons, by the key that presses them. @type {Record<string, string | undefined>} */
const SHORTCUTS = { " ": "play", ",": "back", ".": "step", 0: "fit" };

let panelTimer = 0,
  noticeTimer = 0,
  opened = "";

/** @param {string} chosen */
function openPanel(chosen) {
  for (const name of PANELS) {
    byId(name).hidden = name !== chosen;
    byId(`tab-${name}`).ariaPressed = String(name === chosen);
  }
  if (store.frame) showPanels();
}

function refreshPanels() {
  panelTimer ||= setTimeout(() => {
    panelTimer = 0;
    showPanels();
    showLegend();
    drawTimeline();
  }, PANEL_EVERY);
}

/** The file's name, or its folder's if that says more. @param {string} path */
function titleOf(path) {
  const parts = path.replace(/\.\w+$/, "").split("/");
  return (parts.at(-1) === "main" && parts.at(-2)) || parts[parts.length - 1];
}

/** @param {Stage} stage */
function showStage({ files, file, names, case: caseName, recording, about }) {
  show("gallery", [files, file], () =>
    files.map((path, i) =>
      html(
        "button",
        { "aria-pressed": i === file, title: path, click: () => send("open", { file: i }) },
        titleOf(path),
      ),
    ),
  );
  offer("case", ["", ...names.cases], caseName ?? "", "(the file itself)");
  byId("case-picker").hidden = recording || names.cases.length === 0;
  for (const id of ["tools", "keep", "save"]) byId(id).hidden = recording;
  byId("copy").hidden = !recording;
  setText("about", about ?? "");
  byId("about").hidden = !about;
  document.title = `${titleOf(files[file])} · Grue Studio`;
  if (opened === `${file} ${caseName}`) return;
  opened = `${file} ${caseName}`;
  camera.fitted = true;
  camera.following = false;
  openPanel("cast");
}

/** @param {Status} status */
function showProblems({ problems }) {
  byId("problems").hidden = problems.length === 0;
  show("problems", problems, () => [
    html("b", {}, "The files have errors. The last good content is still running."),
    ...problems.map(({ text }) => html("pre", {}, text)),
  ]);
}

/** @param {{text: string, failed: boolean}} notice */
function showNotice({ text, failed }) {
  Object.assign(byId("notice"), {
    hidden: false,
    className: failed ? "failed" : "",
  });
  byId("notice").replaceChildren(...prose(text));
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (byId("notice").hidden = true), failed ? 9000 : 3500);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target),
    command = event.ctrlKey || event.metaKey;
  const typing = target.matches("select, textarea, input:not([type=range], [type=checkbox])");
  if (command && (event.key === "s" || (event.key === "z" && !typing))) {
    event.preventDefault();
    if (typing) target.blur(); // which sends what was typed
    send(event.key === "s" ? "save" : "undo");
  }
  if (command || typing || !store.frame) return;
  const button = SHORTCUTS[event.key];
  if (!button) return pressKey(event);
  if (event.key === " " && target.matches("button, input, summary")) return;
  event.preventDefault();
  byId(button).click();
}

for (const name of PANELS) byId(`tab-${name}`).onclick = () => openPanel(name);
// After the mouse has used a control, keys are for the level again: Space must not press it twice.
let byMouse = false;
addEventListener("pointerdown", (event) => {
  byMouse = true;
  if (!byId("layers").contains(/** @type {Node} */ (event.target)))
    byId("layers").removeAttribute("open");
});
addEventListener("keydown", () => (byMouse = false));
for (const [type, selector] of [
  ["click", "button, summary"],
  ["change", "select"],
])
  addEventListener(type, () => {
    if (byMouse && document.activeElement?.matches(selector)) byId("scene").focus();
  });
field("case").onchange = () => send("open", { file: store.stage.file, case: field("case").value });
addEventListener("keydown", onKey);
addEventListener("resize", () => store.frame && refreshPanels());
addEventListener("hashchange", () => location.reload());
on("pick", (name) => name && byId("tune").hidden && openPanel("inspect"));
on("stage", showStage);
on("status", showProblems);
on("notice", showNotice);
on("frame", refreshPanels);
connect();

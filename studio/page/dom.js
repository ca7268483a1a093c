/** Building the page. Text only ever becomes text nodes, so no name in content can be markup. */

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | ((event: any) => void) | undefined>} Attributes */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** An input, select or button. @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const canvas = (id) => /** @type {HTMLCanvasElement} */ (byId(id));

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {Child[]} children */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined) element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * An attribute that is a function listens to the event of that name.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} [attributes] @param {Child[]} children */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} text */
export const dim = (text) => html("span", { class: "dim" }, text);

/** @param {string} title @param {string} subject @param {Child[]} children */
export const section = (title, subject, ...children) =>
  html("section", {}, html("h3", {}, title, html("span", {}, subject)), ...children);

/** Text in which `names` stand out. @param {string} text */
export const prose = (text) =>
  text.split("`").map((part, i) => (i % 2 ? html("code", {}, part) : part));

/** @type {Map<string, string>} */
const shown = new Map();

/**
 * Rebuilds an element only when what it shows has changed, which keeps focus and hovering alive.
 * @param {string} id @param {unknown} data @param {() => Child[]} build
 */
export function show(id, data, build) {
  const key = JSON.stringify(data ?? null);
  if (shown.get(id) === key) return;
  shown.set(id, key);
  byId(id).replaceChildren();
  fill(byId(id), {}, build());
}

/** @param {string} id @param {string[]} values @param {string} value @param {string} [blank] */
export function offer(id, values, value, blank = "") {
  show(id, values, () => values.map((name) => html("option", { value: name }, name || blank)));
  if (field(id).value !== value) field(id).value = value;
}

/** @param {string} id @param {string} text */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** An opaque context that draws in CSS pixels. @param {HTMLCanvasElement} sheet @param {number} across @param {number} down */
export function contextOf(sheet, across, down) {
  const width = Math.round(across * devicePixelRatio),
    height = Math.round(down * devicePixelRatio);
  if (sheet.width !== width || sheet.height !== height) Object.assign(sheet, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (
    sheet.getContext("2d", { alpha: false })
  );
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.font = "11px system-ui, 'Liberation Sans', sans-serif";
  context.textBaseline = "middle";
  context.lineJoin = "round";
  return context;
}

/** Content may write a list of one without brackets. @template T @param {T | T[] | null | undefined} value @returns {T[]} */
export const listOf = (value) => (Array.isArray(value) ? value : value ? [value] : []);

/** @param {number} milliseconds */
export const seconds = (milliseconds) => `${(milliseconds / 1000).toFixed(2)}s`;

/** @param {number} share */
export const percent = (share) => `${Math.round(share * 1000) / 10}%`;

/** @param {string} text @param {number} most */
export const shorten = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

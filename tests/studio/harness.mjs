/** Starts `grue studio` and a Chromium to look at it. GRUE and CHROMIUM name other programs. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const GRUE = resolve(process.env.GRUE ?? join(ROOT, "build/grue"));
const require = createRequire(join(ROOT, "studio/package.json"));

/** @returns {Promise<import("playwright-core").Browser>} */
export function launchBrowser() {
  const { chromium } = require("playwright-core");
  const executablePath =
    process.env.CHROMIUM ??
    process.env.PATH.split(delimiter)
      .map((folder) => join(folder, "chromium"))
      .find(existsSync);
  if (!executablePath) throw new Error("chromium is not on the PATH; install it or set CHROMIUM");
  return chromium.launch({
    executablePath,
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--disable-gpu"],
  });
}

/** `stop` gives the exit code. @param {string[]} words */
export async function startStudio(...words) {
  const child = spawn(GRUE, ["studio", "--no-open", "--port", "0", ...words], {
    cwd: ROOT,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit");
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), exit]);
  if (typeof url !== "string") throw new Error(`grue studio ended with ${url}`);
  const stop = async () => {
    child.kill();
    return (await exit)[0];
  };
  return { url, stop, pid: child.pid };
}

/** Waits until what the page knows has been drawn. @param {import("playwright-core").Page} page */
export const drawn = (page) =>
  page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );

/** Clicks a point of the level. @param {import("playwright-core").Page} page @param {number} x @param {number} y */
export async function clickAt(page, x, y, button = "left") {
  await drawn(page);
  await page.mouse.click(...(await pixelOf(page, x, y)), { button });
}

/** @param {import("playwright-core").Page} page @param {number} x @param {number} y @returns {Promise<[number, number]>} */
export function pixelOf(page, x, y) {
  return page.evaluate(
    async (at) => {
      const { camera } = await import("/camera.js"),
        box = document.getElementById("scene").getBoundingClientRect();
      return [
        box.x + box.width / 2 + (at.x - camera.x) * camera.scale,
        box.y + box.height / 2 + (at.y - camera.y) * camera.scale,
      ];
    },
    { x, y },
  );
}

/** Pauses and plays some ticks at once. @param {import("playwright-core").Page} page @param {number} ticks */
export const advance = (page, ticks) =>
  page.evaluate(async (count) => (await import("/store.js")).send("step", { ticks: count }), ticks);

/**
 * A client of the protocol without a browser. `ask` resolves to whether a request was carried out,
 * and `last` holds the latest message of each type.
 * @param {string} url as grue printed it
 */
export async function joinStudio(url) {
  const { host, hash } = new URL(url),
    socket = new (require("ws"))(`ws://${host}/socket?token=${hash.slice(1)}`);
  const last = {},
    events = [];
  let asked = 0;
  socket.on("message", (data) => {
    const message = JSON.parse(data);
    last[message.type] = message;
    if (message.afresh) events.length = 0;
    if (message.type === "events") events.push(...message.events);
    socket.emit("heard");
  });
  const until = (holds) =>
    new Promise((resolve, reject) => {
      const look = () => {
        if (!holds()) return;
        socket.off("heard", look).off("close", reject);
        resolve();
      };
      socket.on("heard", look).on("close", reject);
      look();
    });
  const ask = async (command, details) => {
    const id = String(++asked);
    socket.send(JSON.stringify({ do: command, id, ...details }));
    await until(() => last.done?.id === id);
    return !last.done.failed;
  };
  await until(() => last.frame);
  return { socket, last, events, until, ask };
}

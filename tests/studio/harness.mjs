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

/** @returns {Promise<import("playwright-core").Browser>} */
export function launchBrowser() {
  const { chromium } = createRequire(join(ROOT, "studio/package.json"))("playwright-core");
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
  return { url, stop };
}

/** Clicks a point of the level. @param {import("playwright-core").Page} page @param {number} x @param {number} y */
export async function clickAt(page, x, y) {
  await page.evaluate(
    () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
  );
  await page.mouse.click(...(await pixelOf(page, x, y)));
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
export function advance(page, ticks) {
  return page.evaluate(async (count) => {
    const { on, send, store } = await import("/store.js"),
      until = store.frame.n + count;
    send("step", { ticks: count });
    await new Promise((done) => on("frame", ({ n, broke }) => (n >= until || broke) && done()));
  }, ticks);
}

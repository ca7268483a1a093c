#!/usr/bin/env node
// usage: scripts/studio-speed.mjs [FOLDER]   plays 2,000 guards in Chromium, and prints what a frame costs
// With a folder it leaves a picture of each view there. It needs what scripts/screenshot.mjs needs.
import { join } from "node:path";
import { advance, launchBrowser, startStudio } from "../tests/studio/harness.mjs";

const SECONDS = 4;
const VIEWS = [
  { name: "all", width: 1280, height: 720, zoom: 1 },
  { name: "close", width: 1280, height: 720, zoom: 8 },
  { name: "all", width: 1920, height: 1080, zoom: 1 },
];

/** Runs in the page. @param {number} seconds */
async function watch(seconds) {
  const { store, send } = await import("/store.js"),
    gaps = [];
  const frame = () => new Promise(requestAnimationFrame);
  await send("play", { on: true });
  const began = await frame(),
    from = store.frame.t;
  for (let before = began; before < began + 1000 * seconds; before += gaps.at(-1))
    gaps.push((await frame()) - before);
  const played = store.frame.t - from;
  await send("play", { on: false });
  return { gaps: gaps.sort((a, b) => a - b), played, size: JSON.stringify(store.frame).length };
}

const browser = await launchBrowser();
const studio = await startStudio("--paused", "tests/studio/yard.yaml", "--case", "crowd");
try {
  const page = await browser.newPage(),
    tools = await page.context().newCDPSession(page);
  page.on("pageerror", (error) => console.error(error));
  await page.goto(studio.url);
  await page.locator("#cast button").first().waitFor();
  await advance(page, 60);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () =>
    (await tools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")
      .value;
  console.log(
    "| View | Frames a second | 95th percentile | The page's CPU a frame | Game speed | A report |",
  );
  for (const { name, width, height, zoom } of VIEWS) {
    await page.setViewportSize({ width, height });
    await page.evaluate(async (factor) => {
      const { camera } = await import("/camera.js");
      camera.fit();
      if (factor > 1) camera.zoom(factor, camera.width / 2, camera.height / 2);
    }, zoom);
    await page.evaluate(watch, 1); // for the compiler to warm up
    const before = await busy(),
      { gaps, played, size } = await page.evaluate(watch, SECONDS);
    const cells = [
      `${name}, ${width} x ${height}`,
      (gaps.length / SECONDS).toFixed(0),
      `${gaps[Math.floor(gaps.length * 0.95)].toFixed(0)} ms`,
      `${((((await busy()) - before) * 1000) / gaps.length).toFixed(1)} ms`,
      `${(played / SECONDS / 10).toFixed(0)}%`,
      `${(size / 1000).toFixed(0)} kB`,
    ];
    console.log(`| ${cells.join(" | ")} |`);
    if (process.argv[2])
      await page.screenshot({ path: join(process.argv[2], `crowd-${name}-${height}.png`) });
  }
} finally {
  await browser.close();
  await studio.stop();
}

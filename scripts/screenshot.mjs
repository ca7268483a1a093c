#!/usr/bin/env node
// usage: scripts/screenshot.mjs          writes docs/studio.png
//        scripts/screenshot.mjs FOLDER   writes every genre there, at two sizes
// It needs build/grue, Chromium and `npm ci --prefix studio`.
import { join } from "node:path";
import { advance, launchBrowser, ROOT, startStudio } from "../tests/studio/harness.mjs";

const SHOTS = [
  { name: "heist", ticks: 700, actor: "hobb" },
  { name: "gauntlet", case: "the_whole_keep", ticks: 72, actor: "sword", play: true },
  { name: "field", case: "a_busy_afternoon", ticks: 200, actor: "queen" },
  { name: "ambush", ticks: 1000, until: "choose", actor: "sel" },
  { name: "arcade", case: "a_walk_through", ticks: 500, actor: "tobb", panel: "Tune" },
];
const folder = process.argv[2];
const gallery = SHOTS.map(({ name }) => `examples/${name}/${name}.yaml`);

/** @param {import("playwright-core").Page} page @param {(typeof SHOTS)[0]} shot */
async function pose(page, shot) {
  await page.locator("#gallery").getByText(shot.name).click();
  await page.locator("#gallery [aria-pressed=true]").getByText(shot.name).waitFor();
  if (shot.case) await page.selectOption("#case", shot.case);
  await advance(page, 0);
  if (shot.until) {
    await page.selectOption("#break", shot.until);
    await page.selectOption("#break-actor", shot.actor);
  }
  await advance(page, shot.ticks);
  await page
    .locator("#cast button")
    .filter({ hasText: new RegExp(`^${shot.actor}`) })
    .first()
    .click();
  await page.selectOption("#break", "");
  if (shot.panel) await page.getByRole("button", { name: shot.panel }).click();
  if (!shot.play) return;
  await page.click("#control");
  await advance(page, 0);
}

const browser = await launchBrowser();
const studio = await startStudio("--paused", ...gallery);
try {
  const page = await browser.newPage();
  page.on("pageerror", (error) => console.error(error));
  await page.goto(studio.url);
  for (const shot of folder ? SHOTS : SHOTS.slice(0, 1)) {
    await pose(page, shot);
    for (const [width, height] of folder
      ? [
          [1280, 720],
          [1920, 1080],
        ]
      : [[1600, 900]]) {
      await page.setViewportSize({ width, height });
      await page.waitForTimeout(500);
      await page.screenshot({
        path: folder ? join(folder, `${shot.name}-${height}.png`) : join(ROOT, "docs/studio.png"),
      });
    }
  }
} finally {
  await browser.close();
  await studio.stop();
}

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { advance, clickAt, GRUE, pixelOf, ROOT } from "./harness.mjs";
import { bodyOf, copyProject, inspect, openPage, sees } from "./project.mjs";

const YARD = `${ROOT}tests/studio/yard.yaml`;

async function takeControl(page) {
  await page.click("#control");
  await page.getByRole("button", { name: "Pause" }).click();
  await sees(page, "#play", "Play");
}

async function walk(page, key, ticks) {
  await page.keyboard.down(key);
  await advance(page, ticks);
  await page.keyboard.up(key);
}

/** Two metres a second: from the dark corner to under the lamp. */
async function sneakToTheLamp(page) {
  await takeControl(page);
  await walk(page, "a", 50);
  await walk(page, "w", 38);
  await advance(page, 20);
}

test("sneak up in the dark, and get caught in the light", async (t) => {
  const page = await openPage(t, YARD);
  await inspect(page, "gus");
  await takeControl(page);
  await sees(page, "#gauges", /mana\s*40/);
  await walk(page, "a", 50);
  assert.equal((await bodyOf(page, "wren")).x, 17.5);
  assert.equal((await bodyOf(page, "gus")).state, "normal");
  await sees(page, "#eye", "0% lit");
  await sees(page, "#ear", "unheard");
  await walk(page, "a", 30);
  await page.keyboard.press("c");
  await sees(page, "#stance", "combat");
  await page.keyboard.press("c");
  await sees(page, "#ear", "1 in earshot");
  await page.keyboard.press("c");
  await sees(page, "#stance", "stealth");
  await walk(page, "d", 30);
  await walk(page, "w", 38);
  await advance(page, 20);
  await sees(page, "#states [aria-current=true]", "alerted");
  await sees(page, "#eye", "spotted");
});

test("a noise behind a tree brings the guard", async (t) => {
  const page = await openPage(t, YARD);
  await page.click("#tool-noise");
  await clickAt(page, 4.5, 6.5);
  await advance(page, 105);
  const gus = await bodyOf(page, "gus");
  assert.ok(Math.hypot(gus.x - 4.5, gus.y - 6.5) < 2, `he is at ${gus.x}, ${gus.y}`);
  await sees(page, "#cast button", /gus.*confused/);
});

test("throw a pebble, pick it up, change stance and climb", async (t) => {
  const page = await openPage(t, YARD);
  const marks = () =>
    page.evaluate(async () => (await import("/store.js")).store.frame.marks.length);
  await takeControl(page);
  await clickAt(page, 21.5, 5.5);
  await advance(page, 30);
  assert.equal(await marks(), 1);
  await page.keyboard.press("e");
  await advance(page, 5);
  assert.equal(await marks(), 0);
  await page.keyboard.press("c");
  await sees(page, "#stance", "combat");
  await walk(page, "s", 10);
  await walk(page, "d", 20);
  await page.keyboard.press("f");
  await advance(page, 1);
  assert.equal((await bodyOf(page, "wren")).x, 24.5);
});

test("the boss's wheel reads 45%, and shifts when its target is dragged away", async (t) => {
  const page = await openPage(t, YARD, "--case", "boss");
  await advance(page, 4);
  await clickAt(page, 19.5, 5.5);
  await sees(page, ".wheel tr", /slash\s*45%/);
  await page.mouse.move(...(await pixelOf(page, 22.5, 5.5)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, 12.5, 2.5)));
  await page.mouse.up();
  await advance(page, 6);
  await sees(page, ".wheel tr", /slash\s*10%/);
  await page.fill("#question", "wren");
  await sees(page, "#answer", "wren");
});

test("in turns, a click moves and acts, and the enemy's plans are ranked", async (t) => {
  const page = await openPage(t, YARD, "--case", "turns");
  await inspect(page, "mage");
  await page.click("#control");
  await sees(page, "#turn", "an action left");
  await sees(page, "#ranking tr", /spark → wren/);
  await clickAt(page, 20.5, 3.5);
  await page.keyboard.press("2");
  const mage = await bodyOf(page, "mage");
  await clickAt(page, mage.x, mage.y);
  await sees(page, "#turn", "no action left");
  assert.equal((await bodyOf(page, "wren")).x, 20.5);
  await sees(page, "#subject", "96/100");
  const round = await page.textContent("#clock");
  await page.keyboard.press("e");
  await sees(page, "#turn", "an action left");
  assert.notEqual(await page.textContent("#clock"), round);
});

test("rewinding and playing on give the same hashes", async (t) => {
  const page = await openPage(t, YARD);
  await sneakToTheLamp(page);
  const tick = Number(await page.inputValue("#scrub")),
    early = await page.textContent("#hash");
  await walk(page, "d", 37);
  await advance(page, 5);
  const late = await page.textContent("#hash");
  assert.notEqual(early, late);
  await page.fill("#scrub", "3");
  await sees(page, "#clock", "0.10s");
  await page.fill("#scrub", String(tick));
  await sees(page, "#hash", early);
  await advance(page, 42);
  await sees(page, "#hash", late);
});

test("it breaks on an event, and what was played becomes a case that passes", async (t) => {
  const project = copyProject(t),
    page = await openPage(t, project.path("yard.yaml"));
  const before = project.read("yard.yaml");
  await sneakToTheLamp(page);
  await page.fill("#case-name", "caught");
  await page.getByRole("button", { name: "Save as case" }).click();
  await sees(page, "#notice", "Saved the case caught");
  assert.ok(project.read("yard.yaml").startsWith(before));
  assert.match(project.read("yard.yaml"), /actor: gus, event: state, to: alerted/);
  execFileSync(GRUE, ["test", project.path("yard.yaml"), "--case", "caught"]);
  await page.selectOption("#case", "caught");
  await sees(page, "#clock", "0.00s");
  await page.selectOption("#break", "spot");
  await page.selectOption("#speed", "16");
  await page.click("#play");
  await page.locator("#clock[style*=accent]").waitFor();
  const { t: time } = await page.evaluate(async () =>
    (await import("/store.js")).store.events.find(({ event }) => event === "spot"),
  );
  await sees(page, "#clock", `${(time / 1000).toFixed(2)}s`);
});

test("markup in a name stays text", async (t) => {
  const page = await openPage(t, YARD, "--case", "markup");
  await inspect(page, "<img src=x onerror=alert(2)>");
  await sees(page, "#subject", "<img src=x onerror=alert(1)>");
  await page.click("#tab-tune");
  await page.locator(".knob").first().waitFor();
  assert.equal(await page.inputValue("#entry"), "<img src=x onerror=alert(1)>");
  assert.equal(await page.locator("img[src=x]").count(), 0);
});

test("the page reconnects to the same moment", async (t) => {
  const page = await openPage(t, YARD);
  await advance(page, 10);
  await page.evaluate(() => window.socket.close());
  await page.locator("#offline").waitFor();
  await page.locator("#offline").waitFor({ state: "hidden" });
  await page.click("#step");
  await sees(page, "#clock", "0.55s");
});

test("a recording is followed as it is written, and can be rewound", async (t) => {
  const project = copyProject(t),
    tape = project.path("run.tape");
  execFileSync(GRUE, ["run", YARD, "--case", "boss", "--until", "30s", "--record", tape]);
  const { hash } = JSON.parse(execFileSync(GRUE, ["replay", tape, "--json"]));
  const bytes = readFileSync(tape),
    cut = bytes.length - 1500;
  writeFileSync(tape, bytes.subarray(0, cut));
  const page = await openPage(t, tape);
  await inspect(page, "wolf");
  await page.selectOption("#speed", "16");
  await page.click("#play");
  await sees(page, "#clock", /^2\d\./);
  await page.waitForTimeout(800);
  assert.notEqual(await page.textContent("#clock"), "30.00s");
  appendFileSync(tape, bytes.subarray(cut));
  await sees(page, "#hash", hash);
  await page.fill("#scrub", "21");
  await sees(page, "#clock", /^1\.0/);
  await sees(page, ".wheel tr", /slash\s*45%/);
});

test("2,000 actors are shown, and one can be inspected", async (t) => {
  const page = await openPage(t, YARD, "--case", "crowd");
  await advance(page, 20);
  await sees(page, "#cast", "and 1802 more");
  await inspect(page, "wanderer#1");
  await sees(page, "#why", "roam");
});

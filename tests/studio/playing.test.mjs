import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { advance, clickAt, GRUE, pixelOf, ROOT } from "./harness.mjs";
import { bodyOf, eventsOf, frameOf, inspect, openPage, pictureOf, sees } from "./page.mjs";
import { copyProject } from "./project.mjs";

const YARD = `${ROOT}tests/studio/yard.yaml`;

async function takeControl(page) {
  // Playing starts the clock. Going back to its first tick leaves nothing to the machine's speed.
  await page.click("#control");
  await advance(page, 0);
  await page.click("#restart");
  await sees(page, "#clock", "0.00s");
  await sees(page, "#control", "Stop playing");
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

test("block, dodge, heal and rest, with the minimap following", async (t) => {
  const page = await openPage(t, YARD, "--case", "duel");
  const count = async (kind) => (await eventsOf(page, kind)).length;
  await takeControl(page);
  await clickAt(page, 20.5, 5.5, "right");
  await advance(page, 41);
  assert.deepEqual([(await count("blocked")) > 0, await count("hit")], [true, 0]);
  await page.keyboard.press("q");
  await advance(page, 40);
  assert.deepEqual([(await count("dodged")) > 0, await count("hit")], [true, 0]);
  await advance(page, 120);
  assert.ok((await count("hit")) >= 3);
  await page.keyboard.press("6");
  await advance(page, 2);
  assert.equal((await eventsOf(page, "heal"))[0].amount, 3);
  assert.equal((await bodyOf(page, "wolf")).enemy, true);
  const map = await pictureOf(page, "minimap");
  await walk(page, "w", 20);
  assert.notEqual(await pictureOf(page, "minimap"), map);
  await page.keyboard.press("r");
  await advance(page, 1);
  await sees(page, "#gauges", /health\s*100/);
  assert.equal((await bodyOf(page, "wren")).y, 5.5);
});

test("throw a dart and fetch it, hide in smoke, and gas the guard", async (t) => {
  const page = await openPage(t, YARD);
  await takeControl(page);
  await page.keyboard.press("3");
  await clickAt(page, 24.5, 5.5);
  await advance(page, 10);
  assert.deepEqual(
    (await frameOf(page)).marks.map(({ kind }) => kind),
    ["dart"],
  );
  await walk(page, "d", 15);
  await page.keyboard.press("e");
  await advance(page, 3);
  assert.deepEqual((await frameOf(page)).marks, []);
  await page.keyboard.press("4");
  await clickAt(page, 21.5, 3.5);
  await advance(page, 10);
  assert.equal((await frameOf(page)).clouds.length, 1);
  await page.keyboard.press("5");
  await clickAt(page, 10.5, 3.5);
  await advance(page, 20);
  assert.equal((await bodyOf(page, "gus")).state, "unconscious");
});

test("the nose turns red for one's own trail alone", async (t) => {
  const page = await openPage(t, YARD, "--case", "trails");
  await takeControl(page);
  await walk(page, "w", 20);
  assert.ok((await eventsOf(page, "smell")).length > 0);
  await sees(page, "#nose", "a trail");
  await page.evaluate(async () => {
    const { send } = await import("/store.js");
    await send("put", { actor: "gus", at: [22.5, 5] });
  });
  await advance(page, 60);
  await sees(page, "#nose.hot", "smelled");
});

test("each layer can be switched off", async (t) => {
  const page = await openPage(t, YARD, "--case", "layers");
  await inspect(page, "mage");
  await advance(page, 12);
  await page.click("#layers summary");
  const names = await page.locator("#layer-list label").allTextContents();
  assert.equal(names.length, 15);
  let before = await pictureOf(page, "scene");
  for (const name of names.reverse()) {
    await page.getByLabel(name, { exact: true }).dispatchEvent("click");
    const after = await pictureOf(page, "scene");
    assert.ok(after !== before, name);
    before = after;
  }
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

test("the ambush: walk into it, and take each traveller's turn", async (t) => {
  const page = await openPage(t, `${ROOT}examples/ambush/ambush.yaml`, "--case", "take_command");
  await takeControl(page);
  await page.keyboard.down("d");
  while (!(await frameOf(page)).hud.turn) await advance(page, 10);
  await page.keyboard.up("d");
  const played = new Set();
  while (played.size < 2) {
    const { name, turn } = (await frameOf(page)).hud;
    if (turn) {
      const from = await bodyOf(page, name);
      const to = turn.reach.find(
        ([x, y]) => Math.abs(Math.hypot(x - from.x, y - from.y) - 2) < 0.8,
      );
      await sees(page, "#turn", `${name} has 8 m`);
      await clickAt(page, ...to);
      assert.equal((await eventsOf(page, "walk")).at(-1).actor, name);
      await page.keyboard.press("e");
      played.add(name);
    }
    await advance(page, 1);
  }
  assert.deepEqual([...played].sort(), ["edda", "tolly"]);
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
  await sees(page, "#notice", "Saved the case caught. It replays exactly");
  assert.ok(project.read("yard.yaml").startsWith(before));
  assert.match(project.read("yard.yaml"), /actor: gus, event: state, to: alerted/);
  execFileSync(GRUE, ["test", project.path("yard.yaml"), "--case", "caught"]);
  await page.selectOption("#case", "caught");
  await sees(page, "#clock", "0.00s");
  await page.selectOption("#break", "spot");
  await page.selectOption("#speed", "16");
  await page.click("#play");
  await page.locator("#clock.broke").waitFor();
  const [{ t: time }] = await eventsOf(page, "spot");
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
  const warned = await page.evaluate(async () => {
    window.socket.close();
    await new Promise((closed) => window.socket.addEventListener("close", closed));
    return !document.getElementById("offline").hidden;
  });
  assert.ok(warned);
  await page.locator("#offline").waitFor({ state: "hidden" });
  await page.click("#step");
  await sees(page, "#clock", "0.55s");
});

test("a recording is followed as it is written, and can be rewound and tuned", async (t) => {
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
  await advance(page, 1000);
  assert.ok((await frameOf(page)).t < 30000);
  await page.click("#play");
  await sees(page, "#play", "Pause");
  appendFileSync(tape, bytes.subarray(cut));
  await sees(page, "#hash", hash);
  await page.fill("#scrub", "21");
  await sees(page, "#clock", /^1\.0/);
  await sees(page, ".wheel tr", /slash\s*45%/);
  await page.click("#tab-tune");
  await page.selectOption("#section", "goals");
  await page.selectOption("#entry", "wolf_battle");
  const weight = page.locator('[id="knob:goals.wolf_battle.wheel.table.0.weights.slash"]');
  await weight.fill("165");
  await weight.press("Enter");
  await page.click("#tab-inspect");
  await sees(page, ".wheel tr", /slash\s*75%/);
  await sees(page, "#clock", /^1\.0/);
  await page.click("#undo");
  await sees(page, ".wheel tr", /slash\s*45%/);
  assert.deepEqual(readFileSync(tape), bytes);
});

test("2,000 actors keep their cones and paths, and one can be found and inspected", async (t) => {
  const page = await openPage(t, YARD, "--case", "crowd");
  await advance(page, 20);
  await sees(page, "#cast", "and 1942 more");
  for (const layer of ["Sight cones", "Paths and routes"]) {
    const before = await pictureOf(page, "scene");
    await page.getByLabel(layer).dispatchEvent("click");
    assert.ok((await pictureOf(page, "scene")) !== before, layer);
  }
  await page.fill("#find", "#1999");
  await inspect(page, "wanderer#1999");
  await sees(page, "#why", "roam");
});

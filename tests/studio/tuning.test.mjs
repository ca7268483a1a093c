import assert from "node:assert/strict";
import { test } from "node:test";
import { advance } from "./harness.mjs";
import { bodyOf, openPage, sees } from "./page.mjs";
import { copyProject } from "./project.mjs";

const knob = (page, path) => page.locator(`[id="knob:${path}"]`);

async function start(t, prepare = () => {}) {
  const project = copyProject(t);
  prepare(project);
  const page = await openPage(t, project.path("yard.yaml"));
  await page.click("#tab-tune");
  return { project, page };
}

async function tune(page, path, value) {
  const [section, name] = path.split(".");
  await page.selectOption("#section", section);
  if (section !== "level") await page.selectOption("#entry", name);
  await knob(page, path).fill(value);
  await knob(page, path).blur();
  await page
    .locator(".knob.changed")
    .filter({ has: knob(page, path) })
    .waitFor();
}

async function save(page) {
  await page.click("#save");
  await page.locator("#save:disabled").waitFor();
}

const holds = (page, path, value) =>
  page.waitForFunction(
    ([id, wanted]) => document.getElementById(id)?.value === wanted,
    [`knob:${path}`, value],
  );

test("a changed number changes behaviour, is saved as one line, and is undone", async (t) => {
  const { project, page } = await start(t),
    before = project.read("cast.yaml");
  await advance(page, 40);
  assert.equal((await bodyOf(page, "gus")).state, "normal");
  await tune(page, "creatures.sentry.sight.dark", "90%");
  await advance(page, 40);
  assert.equal((await bodyOf(page, "gus")).state, "alerted");
  assert.equal(project.read("cast.yaml"), before);
  await save(page);
  assert.equal(project.read("cast.yaml"), before.replace("dark: 0%", "dark: 90%"));
  await page.click("#undo");
  await sees(page, "#unsaved", "1 unsaved");
  assert.equal(project.read("cast.yaml"), before);
  await page.click("#undo");
  await holds(page, "creatures.sentry.sight.dark", "0%");
});

test("go back, change a number and play forward", async (t) => {
  const { page } = await start(t);
  await advance(page, 100);
  await page.fill("#scrub", "11");
  await sees(page, "#clock", "0.50s");
  await tune(page, "level.light", "1");
  await advance(page, 40);
  assert.equal((await bodyOf(page, "gus")).state, "alerted");
  await page.fill("#scrub", "10");
  await sees(page, "#clock", "0.45s");
  assert.equal((await bodyOf(page, "gus")).state, "normal");
});

test("a slider keeps the unit, and a bad value is refused", async (t) => {
  const { page } = await start(t),
    range = "creatures.sentry.sight.cones.far.range";
  await page.selectOption("#entry", "sentry");
  await page.getByLabel("range slider", { exact: true }).fill("12");
  await sees(page, "#unsaved", "1 unsaved");
  await holds(page, range, "12m");
  await knob(page, range).fill("3s");
  await knob(page, range).press("Enter");
  await sees(page, "#notice", "Not changed");
  await holds(page, range, "12m");
});

test("a stance that is not written is tuned, and steps keep their lines", async (t) => {
  const steps = "roam:\n    steps: | # for ever\n      wander(radius=10m)\n      wait(2s)\n";
  const { project, page } = await start(t, (files) =>
    files.edit("cast.yaml", (text) => text.replace(/roam: .*\n/, steps)),
  );
  const before = project.read("cast.yaml");
  await page.selectOption("#section", "stances");
  await page.selectOption("#entry", "stealth");
  await holds(page, "stances.stealth.speed", "50%");
  await tune(page, "stances.stealth.speed", "75%");
  await tune(page, "goals.roam.steps", "wander(radius=4m)\nwait(2s)");
  await save(page);
  assert.match(project.read("yard.yaml"), /^stances: {stealth: {speed: 75%}}$/m);
  assert.equal(project.read("cast.yaml"), before.replace("radius=10m", "radius=4m"));
});

test("another editor's changes appear, and are never overwritten", async (t) => {
  const { project, page } = await start(t);
  await tune(page, "creatures.sentry.hearing", "2");
  await tune(page, "creatures.sentry.sight.dark", "5%");
  project.edit("cast.yaml", (text) => `# theirs\n${text.replace("hearing: 1", "hearing: 3")}`);
  await holds(page, "creatures.sentry.hearing", "3");
  await save(page);
  assert.match(project.read("cast.yaml"), /^# theirs\n[^]*dark: 5%[^]*hearing: 3/);
  project.edit("cast.yaml", (text) => `${text}# and more\n`);
  const edited = project.read("cast.yaml");
  await page.click("#undo");
  await sees(page, "#notice", "left alone");
  assert.equal(project.read("cast.yaml"), edited);
});

test("a broken file shows its errors while the old content runs, and recovers", async (t) => {
  const { project, page } = await start(t);
  await page.selectOption("#entry", "sentry");
  project.edit("cast.yaml", (text) => text.replace("range: 20m, notice", "rnage: 7m, notice"));
  await sees(page, "#problems", /cast.yaml:\d+:\d+: unknown key 'rnage'/);
  await page.click("#step");
  await sees(page, "#clock", "0.05s");
  project.edit("cast.yaml", (text) => text.replace("rnage", "range"));
  await page.locator("#problems").waitFor({ state: "hidden" });
  await holds(page, "creatures.sentry.sight.cones.far.range", "7m");
});

/** Writing back to files as people really keep them. */
import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import { copyProject, openSocket } from "./project.mjs";

async function start(t, prepare = () => {}, ...words) {
  const project = copyProject(t);
  prepare(project);
  const studio = await openSocket(t, project.path("yard.yaml"), ...words);
  const tune = (path, value) => studio.must("tune", { path: path.split("."), value });
  return { project, tune, ...studio };
}

const FORMS = {
  "as typed": (text) => text,
  "with CRLF and a byte order mark": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  "with CR alone": (text) => text.replaceAll("\n", "\r"),
  "with no final newline": (text) => text.trimEnd(),
  "between document markers": (text) => `%YAML 1.1\n--- # 番兵 🦉\n${text}...\n`,
  "indented throughout": (text) => text.replace(/^(?=.)/gm, "   "),
};
const EDITS = [
  ["creatures.sentry.sight.cones.far.notice", "1s", "notice: 0.3s}", "notice: 1s}"],
  ["creatures.sentry.hearing", "2", "hearing: 1", "hearing: 2"],
  ["creatures.sentry.alarm_range", "9m", "hearing: 2", "hearing: 2\n    alarm_range: 9m"],
  [
    "creatures.captain.sight.cones.far.arc",
    "30deg",
    "hp: 160}",
    "hp: 160, sight: {cones: {far: {arc: 30deg}}}}",
  ],
  ["goals.wolf_battle.wheel.table.0.weights.slash", "50", "slash: 45", "slash: 50"],
  [
    "creatures.pup.skills.0.delay",
    "1s",
    "{extends: wolf}",
    "{extends: wolf, skills: {0: {delay: 1s}}}",
  ],
  ["creatures.mage.sight.dark", "50%", "sight: *eyes", "sight: {<<: *eyes, dark: 50%}"],
  ["creatures.thief.hp", "9", "roll]}", "roll], hp: 9}"],
];

for (const [form, convert] of Object.entries(FORMS))
  test(`own, inherited and stock values each change only their place, ${form}`, async (t) => {
    let expected = "";
    const { project, tune, must } = await start(t, (files) =>
      files.edit("cast.yaml", (text) => convert((expected = text))),
    );
    const top = project.read("yard.yaml"),
      before = project.read("cast.yaml");
    for (const [path, value, from, to] of EDITS) {
      await tune(path, value);
      expected = expected.replace(from, to);
    }
    await tune("effects.captured.speed", "0.5");
    await must("save");
    assert.equal(project.read("cast.yaml"), convert(expected));
    assert.equal(project.read("yard.yaml").replace("effects: {captured: {speed: 0.5}}\n", ""), top);
    await must("undo");
    assert.deepEqual([project.read("cast.yaml"), project.read("yard.yaml")], [before, top]);
    await must("save");
  });

/** What is written, a path within that creature, its new value, and what is then written. */
const STYLES = [
  ["{hp: '5' }", "hp", "7", "{hp: '7' }"],
  ['{"hp": "5"}', "hp", "7", '{"hp": "7"}'],
  ["{hp: &own 5, stamina: *own}", "hp", "7", "{hp: &own 7, stamina: *own}"],
  ["{hp: &own 5, stamina: *own}", "stamina", "7", "{hp: &own 5, stamina: 7}"],
  ["{}", "hp", "7", "{hp: 7}"],
  ["{\n    hp: 5, # few\n  }", "poise", "7", "{\n    hp: 5, poise: 7, # few\n  }"],
  ["\n    hp:     5   # few", "hp", "7", "\n    hp:     7   # few"],
  ["\n    hp:\n      5", "hp", "7", "\n    hp:\n      7"],
  ["\n    routine: >\n      wait(1s)", "routine", "wait(2s)\n", "\n    routine: >\n      wait(2s)"],
  [
    "{sight: *eyes}",
    "sight.cones.all.range",
    "7m",
    "{sight: {<<: *eyes, cones: {all: {arc: 360deg, range: 7m, notice: 0s}}}}",
  ],
  ["&quick {speed: {walk: 1, run: 3}}", "hp", "7", "&quick {speed: {walk: 1, run: 3}, hp: 7}"],
  ["{<<: *quick}", "speed.walk", "2", "{speed: {walk: 2, run: 3}, <<: *quick}"],
];

test("quotes, anchors, merges and spacing stay as they are written", async (t) => {
  const entries = (column) =>
    STYLES.map((style, i) => `  odd${i}: ${style[column].replaceAll("own", `own${i}`)}\n`).join("");
  let plain = "";
  const { project, tune, must } = await start(t, (files) =>
    files.edit("cast.yaml", (text) => (plain = text) + entries(0)),
  );
  for (const [i, [, path, value]] of STYLES.entries())
    await tune(`creatures.odd${i}.${path}`, value);
  await must("save");
  assert.equal(project.read("cast.yaml"), plain + entries(3));
});

test("a value that a case sets is saved in the case", async (t) => {
  const { project, tune, must } = await start(t, undefined, "--case", "trails"),
    before = project.read("yard.yaml");
  await tune("creatures.sentry.smell", "3m");
  await must("save");
  assert.equal(project.read("yard.yaml"), before.replace("smell: 1.5m", "smell: 3m"));
});

test("a link stays a link, and its file keeps its permissions", async (t) => {
  const { project, tune, must } = await start(t, (files) => {
    fs.renameSync(files.path("cast.yaml"), files.path("real.txt"));
    fs.symlinkSync("real.txt", files.path("cast.yaml"));
    fs.chmodSync(files.path("real.txt"), 0o660);
  });
  await tune("creatures.sentry.hearing", "2");
  await must("save");
  assert.ok(fs.lstatSync(project.path("cast.yaml")).isSymbolicLink());
  assert.match(project.read("real.txt"), /hearing: 2/);
  assert.equal(fs.statSync(project.path("real.txt")).mode & 0o777, 0o660);
  assert.deepEqual(fs.readdirSync(project.path("")), ["cast.yaml", "real.txt", "yard.yaml"]);
});

test("a read-only file is left alone, and the change is kept until it can be saved", async (t) => {
  const { project, tune, ask, must, last } = await start(t),
    before = project.read("cast.yaml") + project.read("yard.yaml");
  fs.chmodSync(project.path("cast.yaml"), 0o444);
  await tune("creatures.sentry.hearing", "2");
  assert.equal(await ask("save"), false);
  assert.match(last.notice.text, /cast.yaml was left alone: it is read-only/);
  assert.equal(project.read("cast.yaml") + project.read("yard.yaml"), before);
  fs.chmodSync(project.path("cast.yaml"), 0o644);
  await must("save");
  assert.match(project.read("cast.yaml"), /hearing: 2/);
});

test("a file in UTF-16 is overridden from the top file", async (t) => {
  const { project, tune, must } = await start(t, (files) =>
    files.edit("cast.yaml", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")),
  );
  const before = fs.readFileSync(project.path("cast.yaml"));
  await tune("creatures.sentry.hearing", "2");
  await must("save");
  assert.match(project.read("yard.yaml"), /^creatures: {sentry: {hearing: 2}}$/m);
  assert.deepEqual(fs.readFileSync(project.path("cast.yaml")), before);
});

test("an edit made just before a save, and not yet noticed, survives it", async (t) => {
  const { project, tune, ask, last } = await start(t),
    before = project.read("cast.yaml");
  await tune("creatures.sentry.hearing", "2");
  await tune("creatures.captain.hp", "170");
  const theirs = `# theirs\n${before.replace("hp: 160", "hp: 99")}`;
  project.edit("cast.yaml", () => theirs);
  await ask("save");
  assert.equal(project.read("cast.yaml"), theirs.replace("hearing: 1", "hearing: 2"));
  assert.deepEqual(last.status.unsaved, []);
});

/** A saved case replays what was played. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { test } from "node:test";
import { GRUE, ROOT } from "./harness.mjs";
import { copyProject, openSocket } from "./project.mjs";

/** Saves, and compares every event with those of `grue run`, which knows nothing of the studio. */
async function assertReplays({ must, last, events }, file, name = "played") {
  await must("save_case", { name });
  assert.match(last.notice.text, /replays exactly/);
  execFileSync(GRUE, ["test", file, "--case", name]);
  const lines = execFileSync(GRUE, ["run", file, "--case", name, "--events", "-"], {
    encoding: "utf8",
    stdio: "pipe",
  });
  const played = events.map((event) => ({ ...event, tick: 0 }));
  const replayed = lines
    .trim()
    .split("\n")
    .map((line) => ({ ...JSON.parse(line), tick: 0 }));
  assert.ok(played.length > 5);
  assert.deepEqual(replayed.slice(0, played.length), played);
}

const actor = "wren";

test("in real time, with every kind of input, a rewind and a seed", async (t) => {
  const file = copyProject(t).path("yard.yaml"),
    studio = await openSocket(t, file, "--case", "duel", "--seed", "7", "--tick", "16.667ms");
  for (const [command, details] of [
    ["control", { actor }],
    ["walk", { actor, direction: [-1, -1] }],
    ["use", { actor, action: "pebble", at: [20.123456, 4.654321] }],
    ["stance", { actor, stance: "normal" }],
    ["walk", { actor, direction: [0, 0] }],
    ["seek", { tick: 70 }],
    ["lamp", { lamp: "porch", lit: false }],
    ["put", { actor: "wolf", at: [3.3333, 3.3333] }],
    ["noise", { at: [5, 5], radius: 12.345 }],
    ["use", { actor, action: "spark", aim: "wolf" }],
    ["rest", {}],
    ["go", { actor, at: [18, 2] }],
  ]) {
    await studio.must("step", { ticks: 30 });
    await studio.must(command, details);
  }
  await assertReplays(studio, file);

  await studio.must("open", { file: 0, case: "played" });
  await studio.must("step", { ticks: 100 });
  await studio.must("put", { actor: "wolf", at: [9, 2] });
  await studio.must("step", { ticks: 100 });
  await assertReplays(studio, file, "played_over");
});

async function takeTurns({ must, last }, count, action, aim) {
  while (count-- > 0) {
    while (!last.frame.hud.turn) await must("step", { ticks: 1 });
    const { name, turn } = last.frame.hud;
    await must("go", { actor: name, at: turn.reach.at(-1) });
    await must("use", { actor: name, action, aim });
    if (count > 0) await must("end_turn");
  }
}

test("in turns, saved in the middle of one", async (t) => {
  const file = copyProject(t).path("yard.yaml"),
    studio = await openSocket(t, file, "--case", "turns");
  await studio.must("control", { actor });
  await takeTurns(studio, 5, "spark", "mage");
  await assertReplays(studio, file);

  await studio.must("open", { file: 0, case: "played" });
  await studio.must("speed", { speed: 64 });
  await studio.must("play", { on: true });
  await studio.until(() => studio.last.frame.round > 5);
});

test("from real time into turns, with two players", async (t) => {
  const file = copyProject(t).path("ambush.yaml");
  cpSync(`${ROOT}examples/ambush/ambush.yaml`, file);
  const studio = await openSocket(t, file, "--case", "take_command");
  await studio.must("control", { actor: "edda" });
  await studio.must("walk", { actor: "edda", direction: [1, 0] });
  while (!studio.last.frame.round) await studio.must("step", { ticks: 10 });
  await takeTurns(studio, 4, "sling", "pip");
  await assertReplays(studio, file);
});

test("it says so if the content changed on the way, and writes into cases on one line", async (t) => {
  const project = copyProject(t);
  project.edit("yard.yaml", (text) => text.replace(/^cases:[^]*/m, "cases: {bare: {}} # none yet"));
  const { must, last } = await openSocket(t, project.path("yard.yaml"));
  await must("step", { ticks: 40 });
  await must("tune", { path: ["level", "light"], value: "1" });
  await must("save");
  await must("step", { ticks: 40 });
  await must("save_case", { name: "lit" });
  assert.match(last.notice.text, /comes out differently/);
  assert.match(
    project.read("yard.yaml"),
    /^cases: {bare: {}, lit: {duration: 4s, .*}} # none yet$/m,
  );
  execFileSync(GRUE, ["test", project.path("yard.yaml"), "--case", "lit"]);
});

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { test } from "node:test";
import { GRUE, ROOT, startStudio } from "./harness.mjs";
import { copyProject, openSocket } from "./project.mjs";

const YARD = "tests/studio/yard.yaml";
const UPGRADE = [
  "Upgrade: websocket",
  "Connection: Upgrade",
  "Sec-WebSocket-Version: 13",
  "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
];

/** Sends lines to the studio, hangs up at its first words, and gives their status code. */
async function ask(url, ...lines) {
  const socket = connect(url.port, url.hostname);
  socket.write(`${lines.join("\r\n")}\r\n\r\n`);
  const [reply] = await once(socket, "data");
  socket.destroy();
  return Number(String(reply).split(" ")[1]);
}

test("it checks Host, Origin and the token, and outlives bad requests", async (t) => {
  const studio = await startStudio(YARD),
    url = new URL(studio.url),
    host = `Host: ${url.host}`;
  t.after(async () => assert.equal(await studio.stop(), 0));
  const socket = `GET /socket?token=${url.hash.slice(1)} HTTP/1.1`;
  assert.equal(url.hostname, "127.0.0.1");
  assert.equal(await ask(url, "GET / HTTP/1.1", `Host: other.invalid:${url.port}`), 403);
  assert.equal(await ask(url, `GET /${YARD} HTTP/1.1`, host), 404);
  assert.equal(await ask(url, "POST / HTTP/1.1", host), 405);
  assert.equal(await ask(url, "nonsense"), 400);
  assert.equal(await ask(url, "GET /socket HTTP/1.1", host, ...UPGRADE), 403);
  assert.equal(
    await ask(url, `GET /socket?token=${"0".repeat(32)} HTTP/1.1`, host, ...UPGRADE),
    403,
  );
  assert.equal(await ask(url, socket, host, "Origin: http://other.invalid", ...UPGRADE), 403);
  assert.equal(await ask(url, socket, host, "Origin: http://127.0.0.1", ...UPGRADE), 403);
  for (let i = 0; i < 30; i++)
    assert.equal(await ask(url, socket, host, `Origin: ${url.origin}`, ...UPGRADE), 101);
  assert.equal(await ask(url, "GET / HTTP/1.1", host), 200);

  const second = spawnSync(GRUE, ["studio", YARD, "--no-open", "--port", url.port], {
    cwd: ROOT,
    encoding: "utf8",
  });
  assert.equal(second.status, 2);
  assert.match(second.stderr, new RegExp(`port ${url.port}: it is busy`));
});

test("a bad message is told what is wrong with it", async (t) => {
  const { ask, last } = await openSocket(t, YARD);
  for (const [command, details, complaint] of [
    ["fly", {}, /names a command/],
    ["seek", {}, /`seek` needs the keys: tick/],
    ["seek", { tick: "3" }, /`tick` must be a whole number/],
    ["play", { on: true, speed: 2 }, /`play` has no key `speed`/],
    ["put", { actor: "gus", at: [1] }, /`at` must be \[x, y\]/],
    ["put", { actor: "nobody", at: [1, 1] }, /cannot be put there/],
    ["open", { file: 1 }, /no such file/],
    ["tune", { path: ["level", "file"], value: "other.yaml" }, /cannot be tuned/],
  ]) {
    assert.equal(await ask(command, details), false);
    assert.match(last.notice.text, complaint);
  }
});

test("no odd value stops it or changes a file", async (t) => {
  const project = copyProject(t),
    { socket, ask, last } = await openSocket(t, project.path("yard.yaml"));
  const before = project.read("yard.yaml") + project.read("cast.yaml");
  const at = [3, 3],
    actor = "wren";
  const fine = {
    open: { file: 0, case: "boss" },
    speed: { speed: 1 },
    step: { ticks: 1 },
    seek: { tick: 1 },
    break: { event: "hit", actor },
    select: { actor, why_not: "gus" },
    view: { from: at, to: at },
    knobs: { section: "stances", name: "normal" },
    tune: { path: ["tick"], value: "x", merge: true },
    save_case: { name: "" },
    control: { actor },
    walk: { actor, direction: at },
    go: { actor, at },
    put: { actor, at },
    take: { actor, at },
    stance: { actor, stance: "normal" },
    use: { actor, action: "spark", aim: "gus", at },
    noise: { at, radius: 1 },
    lamp: { lamp: "porch", lit: true },
    release: { actor },
  };
  const odd = [null, -1e300, 1e300, -7, "no such!", "", [], [7, null], [-9e4, 9e4], ["actors"], {}];
  for (const text of ["", "{", "[]", "7", '{"do": 7}']) socket.send(text);
  for (const [command, details] of Object.entries(fine))
    for (const key of Object.keys(details))
      for (const value of odd)
        socket.send(JSON.stringify({ do: command, ...details, [key]: value }));
  await ask("step", { ticks: 5 });
  await ask("restart");
  await ask("step", { ticks: 1 });
  assert.equal(last.frame.t, 50);
  assert.equal(project.read("yard.yaml") + project.read("cast.yaml"), before);
});

test("paths are sent for what is near the view, and cones once for all who share them", async (t) => {
  const { must, last } = await openSocket(t, YARD, "--case", "crowd");
  await must("step", { ticks: 10 });
  assert.ok(last.frame.paths.length > 1000);
  assert.deepEqual(last.frame.sights, [[{ facing: 0, arc: 90, range: 20, glimpse: false }]]);
  await must("view", { from: [0, 0], to: [10, 10] });
  const { paths, bodies } = last.frame;
  assert.equal(bodies.x.length, last.cast.name.length);
  assert.ok(
    paths.length > 0 && paths.every(({ body }) => bodies.x[body] <= 30 && bodies.y[body] <= 30),
  );
});

test("the manual has every request, and every key of every report", async (t) => {
  const manual = readFileSync(`${ROOT}docs/studio-protocol.md`, "utf8"),
    { must, ask, last } = await openSocket(t, YARD, "--case", "layers");
  await must("step", { ticks: 12 });
  await must("select", { actor: "wolf" });
  await must("knobs", { section: "creatures", name: "wolf" });
  await must("control", { actor: "wren" });
  await must("tune", { path: ["creatures", "wolf", "hp"], value: "5" });
  await ask("end_turn");
  const free = ["names", "sections", "events", "table", "skills", "wheels", "choices"]; // keyed by content
  const keysOf = (value) =>
    Object.entries(value && typeof value === "object" ? value : {}).flatMap(([key, inner]) => [
      ...(Array.isArray(value) ? [] : [key]),
      ...(free.includes(key) ? [] : keysOf(inner)),
    ]);
  const source = readFileSync(`${ROOT}cli/studio/commands.c`, "utf8");
  const requests = [...source.matchAll(/^ {4}{"(\w+)", \w+, "/gm)].map((found) => found[1]);
  assert.ok(requests.length > 20 && Object.keys(last).length === 9);
  const missing = [...new Set([...requests, ...keysOf(last)])].filter(
    (key) => !manual.includes(`\`${key}\``),
  );
  assert.deepEqual(missing, []);
});

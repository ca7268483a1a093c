import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { test } from "node:test";
import { GRUE, ROOT, startStudio } from "./harness.mjs";
import { copyProject, openPage, sees } from "./project.mjs";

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

test("no malformed message stops it or changes a file", async (t) => {
  const project = copyProject(t),
    page = await openPage(t, project.path("yard.yaml"));
  const before = project.read("yard.yaml") + project.read("cast.yaml");
  await page.evaluate(() => {
    const commands =
      "open play speed seek break select view knobs tune save undo save_case control walk go drag climb take stance use noise lamp end_turn release";
    const keys =
      "file case on speed n event actor why_not left section name path value x y stance action aim radius lamp";
    for (const text of ["", "{", "[]", "7", '{"do": 7}']) window.socket.send(text);
    for (const command of commands.split(" "))
      for (const odd of [
        null,
        -1e300,
        1e300,
        "no such!",
        [],
        [7, null],
        ["level", "file"],
        ["creatures"],
        {},
      ])
        window.socket.send(
          JSON.stringify({
            do: command,
            ...Object.fromEntries(keys.split(" ").map((key) => [key, odd])),
          }),
        );
  });
  await page.click("#restart");
  await page.click("#step");
  await sees(page, "#clock", "0.05s");
  assert.equal(project.read("yard.yaml") + project.read("cast.yaml"), before);
});

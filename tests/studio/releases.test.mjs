import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { GRUE, joinStudio, ROOT, startStudio } from "./harness.mjs";
import { copyProject } from "./project.mjs";

/** grue_hash_word and grue_hash_bytes, which seal a recording's frames. */
function hashWord(hash, word) {
  let x = BigInt.asUintN(64, (hash + 1n) * 0x9e3779b97f4a7c15n + word);
  x = BigInt.asUintN(64, (x ^ (x >> 30n)) * 0xbf58476d1ce4e5b9n);
  x = BigInt.asUintN(64, (x ^ (x >> 27n)) * 0x94d049bb133111ebn);
  return x ^ (x >> 31n);
}

function hashBytes(hash, bytes) {
  const padded = Buffer.concat([bytes, Buffer.alloc(8)]);
  for (let at = 0; at < bytes.length; at += 8) hash = hashWord(hash, padded.readBigUInt64LE(at));
  return hashWord(hash, BigInt(bytes.length));
}

/** As if another release had made it, whose hash of every step is not ours. */
function fromAnotherRelease(bytes, version) {
  bytes.write("9", bytes.indexOf(version));
  for (let at = 12, sum = 0n; at < bytes.length; at += 16 + bytes.readUInt32LE(at)) {
    const body = bytes.subarray(at + 8, at + 8 + bytes.readUInt32LE(at));
    if (body[0]) body[body.length - 1] ^= 1;
    sum = hashBytes(sum, body);
    bytes.writeBigUInt64LE(sum, at + 8 + body.length);
  }
  return bytes;
}

test("a recording that another release hashed differently plays, with a warning", async (t) => {
  const tape = copyProject(t).path("run.tape");
  execFileSync(GRUE, ["run", `${ROOT}tests/studio/yard.yaml`, "--until", "1s", "--record", tape]);
  const version = JSON.parse(execFileSync(GRUE, ["replay", tape, "--json"])).made_by;
  writeFileSync(tape, fromAnotherRelease(readFileSync(tape), version));

  const replay = spawnSync(GRUE, ["replay", tape], { encoding: "utf8" });
  assert.equal(replay.status, 1);
  assert.match(replay.stdout, /^Step 0,.*\nIt was recorded by Grue 9.*may play it differently/);

  const studio = await startStudio(tape);
  t.after(studio.stop);
  const client = await joinStudio(studio.url);
  t.after(() => client.socket.close());
  await client.ask("step", { ticks: 5 });
  await client.until(() => client.last.frame.t > 0);
  assert.match(client.last.notice.text, /differs from what the game recorded/);
});

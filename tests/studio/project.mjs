/** A copy of the test project, with a studio running on it. */
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { joinStudio, ROOT, startStudio } from "./harness.mjs";

/** @param {import("node:test").TestContext} t */
export function copyProject(t) {
  const folder = mkdtempSync(join(tmpdir(), "grue studio "));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const name of ["yard.yaml", "cast.yaml"])
    cpSync(join(ROOT, "tests/studio", name), join(folder, name));
  return {
    path: (name) => join(folder, name),
    read: (name) => readFileSync(join(folder, name), "utf8"),
    edit(name, change) {
      writeFileSync(this.path(name), change(this.read(name)));
    },
  };
}

/** A paused studio, spoken to without a page. The test fails if grue ends badly. */
export async function openSocket(t, ...words) {
  const studio = await startStudio("--paused", ...words),
    client = await joinStudio(studio.url);
  t.after(async () => {
    client.socket.close();
    assert.equal(await studio.stop(), 0);
  });
  const must = async (command, details) =>
    assert.ok(await client.ask(command, details), client.last.notice?.text);
  return { ...client, must };
}

/** A copy of the test project, with a studio running on it. */
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { launchBrowser, ROOT, startStudio } from "./harness.mjs";

/** @type {import("playwright-core").Browser} */
let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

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

/** The test fails if the page logs an error or grue ends badly. @param {import("node:test").TestContext} t @param {string[]} words */
export async function openPage(t, ...words) {
  const studio = await startStudio("--paused", ...words),
    page = await browser.newPage(),
    errors = [];
  t.after(async () => {
    await page.close();
    assert.equal(await studio.stop(), 0);
    assert.deepEqual(errors, []);
  });
  page.setDefaultTimeout(15000);
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("dialog", (dialog) => errors.push(`a dialog: ${dialog.message()}`));
  // So that a test can drop the connection.
  await page.addInitScript(() => {
    window.WebSocket = class extends WebSocket {
      constructor(url) {
        super(url);
        window.socket = this;
      }
    };
  });
  await page.goto(studio.url);
  await page.locator("#cast button").first().waitFor();
  return page;
}

/** Waits for an element to hold some text. */
export const sees = (page, selector, text) =>
  page.locator(selector).filter({ hasText: text }).first().waitFor();

export async function inspect(page, name) {
  await page.click("#tab-cast");
  await page.locator("#cast button").filter({ hasText: name }).first().click();
  await sees(page, "#subject h2", name);
}

/** The body as the page has it. */
export const bodyOf = (page, name) =>
  page.evaluate(async (key) => (await import("/store.js")).store.named.get(key), name);

/** A studio open in Chromium. */
import assert from "node:assert/strict";
import { after, before } from "node:test";
import { drawn, launchBrowser, startStudio } from "./harness.mjs";

/** @type {import("playwright-core").Browser} */
let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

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
  page.setDefaultTimeout(60000);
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
  await page
    .locator("#cast button")
    .first()
    .waitFor()
    .catch((error) => assert.fail([error, ...errors].join("\n")));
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

/** The events of a kind so far, once grue has answered all that the page has sent. */
export const eventsOf = (page, kind) =>
  page.evaluate(async (key) => {
    const { send, store } = await import("/store.js");
    await send("step", { ticks: 0 });
    return store.events.get(key) ?? [];
  }, kind);

export const frameOf = (page) => page.evaluate(async () => (await import("/store.js")).store.frame);

/** A canvas as it is drawn now. */
export async function pictureOf(page, id) {
  await drawn(page);
  return page.evaluate((name) => document.getElementById(name).toDataURL(), id);
}

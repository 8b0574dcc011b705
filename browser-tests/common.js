// Starts the real binary and a browser. TENGEN and CHROMIUM name the programs, if they are not the usual ones.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const BINARY = process.env.TENGEN ?? "target/debug/tengen";
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
/** A short game in which Black leaves three stones in atari. Its names and comments hold markup. */
export const RECORD = `(;SZ[9]KM[7.5]PB[<img src=x onerror=alert(1)>]PW[</script><b>Wei&amp;ß]
  ;B[ee];W[ef];B[de];W[df];B[fe];W[ff];B[aa];W[ed];B[ia];W[dd];B[ai];W[fd];B[ii];W[ce]
  ;B[ab]C[<iframe src=x></iframe> a comment];W[ge];B[ib];W[cg])`;

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
const scratch = mkdtempSync(join(tmpdir(), "tengen-"));
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

const cleanUps = new WeakMap();

/** Runs after the test, the latest first, so that a tab is closed before its server goes. */
function atEnd(test, cleanUp) {
  if (!cleanUps.has(test)) {
    cleanUps.set(test, []);
    test.after(async () => {
      const failures = [];
      for (const step of cleanUps.get(test)) {
        await step().catch((failure) => failures.push(failure));
      }
      assert.ifError(failures[0]);
    });
  }
  cleanUps.get(test).unshift(cleanUp);
}

export function newFolder() {
  return mkdtempSync(join(scratch, "data-"));
}

export function flags(folder, playouts = 30) {
  return ["--data-dir", folder, ...`--lang en --seed 1 --threads 1 --playouts ${playouts}`.split(" ")];
}

export async function serve(test, folder = newFolder(), playouts = undefined) {
  const server = spawn(BINARY, ["web", "--no-open", ...flags(folder, playouts)]);
  const ended = once(server, "exit");
  const kill = () => (server.kill("SIGKILL"), ended);
  atEnd(test, kill);
  const [address] = await once(createInterface(server.stdout), "line");
  return { address, folder, kill };
}

/** Opens a tab. `trouble` collects its errors and its requests to anywhere else, and the test fails on
 * any that does not match `excused`. */
export async function open(test, address, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const page = Object.assign(await context.newPage(), { trouble: [] });
  const home = address.startsWith("file:") ? address : "http://127.0.0.1:";
  page.setDefaultTimeout(60_000);
  page.on("console", (message) => message.type() === "error" && page.trouble.push(message.text()));
  page.on("pageerror", (error) => page.trouble.push(error.message));
  page.on("dialog", (dialog) => page.trouble.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.url().startsWith(home) || page.trouble.push(request.url()));
  atEnd(test, async () => {
    await context.close();
    assert.deepEqual(
      page.trouble.filter((line) => !page.excused?.test(line)),
      [],
    );
  });
  await page.goto(address);
  return page;
}

/** Fails on a serious finding of axe-core in either theme, and if the page is wider than the screen. */
export async function audit(page) {
  await page.waitForLoadState();
  await page.evaluate(axe.source);
  for (const [colorScheme, options] of [
    ["dark", { runOnly: ["color-contrast"] }],
    ["light", {}],
  ]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate((options) => globalThis.axe.run(options), options);
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    assert.deepEqual(
      serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
  }
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= page.viewportSize().width);
}

/** Waits for a text, and for the scripts of the screen that has it. */
export async function see(page, text) {
  await page.getByText(text).filter({ visible: true }).first().waitFor();
  await page.waitForLoadState();
}

export function press(page, action) {
  return page.locator(`[data-action="${action}"]`).first().click();
}

export function point(page, name) {
  return page.locator(`[data-point="${name}"]`);
}

/** Waits until a screen reader would say this of a point. */
export function seePoint(page, name, words) {
  return page.locator(`[data-point="${name}"][aria-label*="${words}"]`).waitFor();
}

/** Puts down stones one after the other, each when it is the user's turn. */
export async function play(page, names) {
  for (const name of names.split(" ")) {
    await page.locator(`[data-point="${name}"].open`).click();
    await page.locator(`[data-point="${name}"]:not(.open)`).waitFor();
  }
}

/** Fills in the form for a new game. `choices` are the labels of radio buttons, and `fields` go by name. */
export async function startGame(page, choices, fields = {}) {
  await page.getByRole("link", { name: "Play", exact: true }).click();
  for (const choice of choices) {
    await page.getByLabel(choice, { exact: true }).check();
  }
  for (const [name, value] of Object.entries(fields)) {
    await page.locator(`input[name=${name}]`).fill(value);
  }
  await page.getByRole("button", { name: "Start the game" }).click();
  await page.getByRole("grid").waitFor();
  await page.waitForLoadState();
}

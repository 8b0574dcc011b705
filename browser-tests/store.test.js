import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { BINARY, audit, flags, newFolder, open, play, see, seePoint, serve, startGame } from "./common.js";

function stones(page) {
  const read = (cells) => cells.map((cell) => cell.getAttribute("aria-label").split(", ", 2).join());
  return page.locator("[data-point]:is([aria-label*=', Black'], [aria-label*=', White'])").evaluateAll(read);
}

test("a reload, a second tab and the terminal all have the same game", async (t) => {
  const { address, folder } = await serve(t);
  const page = await open(t, address);
  await startGame(page, ["a friend"]);
  await play(page, "E5");
  await page.reload();
  await seePoint(page, "E5", "Black");

  const second = await open(t, address);
  await second.getByRole("link", { name: "Continue the game" }).click();
  await play(second, "C3");
  await seePoint(page, "C3", "White");

  const inTerminal = () =>
    execFileSync(BINARY, ["games", "1", ...flags(folder)], { input: "g7\n", stdio: "pipe" });
  assert.throws(inTerminal, /open in another tengen/);
  await Promise.all([page.goto(address), second.goto(address)]);
  // The server lets go of the game a little after the last tab has left it.
  for (let tries = 0; ; tries++) {
    try {
      inTerminal();
      break;
    } catch (error) {
      assert.ok(tries < 100, error);
      await page.waitForTimeout(500);
    }
  }
  await page.getByRole("link", { name: "Continue the game" }).click();
  await seePoint(page, "G7", "Black");
  assert.deepEqual(await stones(page), ["G7,Black", "E5,Black", "C3,White"]);
});

test("twenty kills of the server lose no move that was shown", async (t) => {
  let server = await serve(t);
  const page = await open(t, server.address);
  // A browser reports each connection that has found the server gone.
  page.excused = /net::ERR_|WebSocket/;
  await startGame(page, ["13×13"]);
  await play(page, "G7");
  const count = async () => Number((await page.locator("#scene").getAttribute("data-stamp")).split("-")[1]);
  for (let kill = 0; kill < 20; kill++) {
    // The kills fall before, between and after the user's move and the computer's answer.
    await page
      .locator(".open")
      .nth((37 * kill) % 100)
      .click();
    await page.waitForTimeout([0, 5, 30, 400][kill % 4]);
    await server.kill();
    await see(page, "tengen is no longer running");
    const [moves, shown] = [await count(), await stones(page)];

    server = await serve(t, server.folder);
    await page.goto(`${server.address}game?number=1`);
    assert.ok((await count()) >= moves);
    const again = await stones(page);
    assert.ok((await count()) > moves || shown.every((stone) => again.includes(stone)));
  }
});

for (const fixture of ["7089814", "games-2", "games-3"]) {
  test(`the data folder ${fixture} opens whole`, async (t) => {
    const folder = newFolder();
    cpSync(join("tests/fixtures", fixture), folder, { recursive: true });
    const games = readdirSync(join(folder, "games")).filter((name) => name.endsWith(".json")).length;
    const { address } = await serve(t, folder);
    const page = await open(t, `${address}games`);
    assert.equal(await page.locator(".games li").count(), games);
    const scenes = Array.from({ length: games }, (_, index) => `game?number=${index + 1}`);
    for (const screen of ["", "learn", "problems", "progress", ...scenes]) {
      assert.ok((await page.goto(address + screen)).ok());
      assert.equal(await page.locator(".trouble").count(), 0);
    }
  });
}

test("the settings take a network, the language and the theme", async (t) => {
  const page = await open(t, `${(await serve(t)).address}settings`);
  await page.getByLabel("Network file").setInputFiles("tests/fixtures/katago-small.bin.gz");
  const network = await page.locator("select[name=network]").inputValue();
  await audit(page);
  await startGame(page, ["hard", "White"]);
  await see(page, "Black plays");

  await page.getByRole("link", { name: "Settings" }).click();
  await page.getByLabel("Deutsch").check();
  await page.getByLabel("dark").check();
  await page.getByRole("button", { name: "Save" }).click();
  await page.locator("html[lang=de][data-theme=dark]").waitFor();
  await page.getByRole("link", { name: "Partien" }).click();
  await page.getByRole("link", { name: /^Analyse/ }).click();
  await page.locator("section p", { hasText: network }).waitFor();
  await page.setViewportSize({ width: 360, height: 740 });
  await audit(page);
});

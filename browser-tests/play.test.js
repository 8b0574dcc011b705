import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, audit, open, play, point, press, see, seePoint, serve, startGame } from "./common.js";

test("two people play, are told of a forbidden point, and count", async (t) => {
  const page = await open(t, (await serve(t)).address);
  await startGame(page, ["a friend", "other"], { other: "5" });
  await play(page, "C1 D1 C2 D2 C3 D3 C4 D4 C5 D5 A2 A4 B1");
  await point(page, "A1").click();
  await see(page, "A1 is forbidden");
  await audit(page);

  await press(page, "pass");
  await see(page, "White passes");
  await press(page, "pass");
  await seePoint(page, "A4", "dead");
  assert.equal(await page.locator(".board .dead").count(), 1);
  await see(page, /Black: 7 stones \+ 8 territory = 15/);
  await audit(page);
  await point(page, "A4").click();
  await see(page, "No dead stones");
  await point(page, "A4").click();
  await seePoint(page, "A4", "dead");
  await press(page, "accept");
  await see(page, "The game is over");
  await page.getByRole("link", { name: "Review", exact: true }).click();
  await see(page, "The game at a glance");
});

test("a game against the computer by keyboard alone shows in the progress", async (t) => {
  const page = await open(t, `${(await serve(t)).address}new`);
  await audit(page);
  await page.getByLabel("easy", { exact: true }).press("Enter");
  await page.getByRole("grid").waitFor();
  await page.waitForLoadState();
  for (const key of ["Tab", "Enter", "Tab", "ArrowLeft", "ArrowUp", "Enter"]) {
    await page.keyboard.press(key);
  }
  await seePoint(page, "D6", "Black");
  await see(page, "White plays");
  assert.equal(await page.locator(":focus").getAttribute("data-point"), "D6");

  await page.locator("[data-action=hint]").press("Enter");
  await page.locator("[data-point][aria-label*='good move']").waitFor();
  await page.locator("[data-action=resign]").press("Enter");
  await page.locator("[data-action=yes]:focus").waitFor();
  await page.keyboard.press("Enter");
  await see(page, "Black resigns");

  await page.getByRole("link", { name: "Progress" }).press("Enter");
  await see(page, "Rating on 9x9");
  await audit(page);
});

test("a finger confirms on a large board, but not on a small one", async (t) => {
  const page = await open(t, (await serve(t)).address, { ...PHONE, viewport: { width: 360, height: 740 } });
  await startGame(page, ["by rank", "19×19"], { handicap: "2" });
  await see(page, "White plays");
  await point(page, "A1").tap();
  await see(page, "Tap the point again");
  await point(page, "K10").tap();
  await point(page, "K10").tap();
  await seePoint(page, "K10", "Black");
  assert.equal(await point(page, "A1").getAttribute("aria-label"), "A1");
  await audit(page);

  await startGame(page, ["a friend", "other"], { other: "5x7" });
  await point(page, "E7").tap();
  await seePoint(page, "E7", "Black");
});

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, audit, open, point, press, see, seePoint, serve } from "./common.js";

test("a newcomer is led to the first lesson, which shows the liberties", async (t) => {
  const page = await open(t, (await serve(t)).address, PHONE);
  await audit(page);
  await page.getByRole("link", { name: "Start the first lesson" }).tap();
  await see(page, "Lesson 1 of");
  await point(page, "C3").tap();
  await page.locator(".message.right").waitFor();
  await press(page, "next");
  await press(page, "4");
  await seePoint(page, "D5", "liberty");
  await audit(page);

  await page.getByRole("link", { name: "Learn", exact: true }).tap();
  await see(page, "Steps done: 2 of");
  await audit(page);
});

test("a wrong answer is played out, and the rules lead to a game", async (t) => {
  const { address } = await serve(t);
  const page = await open(t, `${address}lesson?number=2`);
  await press(page, "skip");
  await page.locator("progress[value='2']").waitFor();
  await point(page, "G1").click();
  await page.locator(".message.wrong").waitFor();
  await page.locator("[data-point][aria-label*='White, last move']").waitFor();
  await press(page, "again");
  await page.locator("[data-point=G1].open").waitFor();

  await page.goto(`${address}lesson?number=6`);
  while (!(await page.locator("[data-action=yes]").count())) {
    const task = await page.locator(".prompt").textContent();
    await press(page, "skip");
    await page.waitForFunction((task) => document.querySelector(".prompt").textContent !== task, task);
  }
  await press(page, "yes");
  await see(page, "Your move");
  assert.equal(await page.getByRole("gridcell").count(), 81);
});

test("a problem is solved with its hint", async (t) => {
  const page = await open(t, `${(await serve(t)).address}problems`);
  await audit(page);
  await page.getByRole("link", { name: "Solve the next problems" }).click();
  await see(page, "Problem 1");
  await audit(page);
  await press(page, "hint");
  await page.locator("[data-point][aria-label*='good move']").click();
  await page.locator(".message.right").waitFor();
  await press(page, "next");
  await see(page, "Problem 2");
});

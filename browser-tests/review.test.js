import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { BINARY, PHONE, RECORD, audit, flags, newFolder, open, play, press, see, serve } from "./common.js";

/** Drops or pastes a record, as a file or as text. */
function hand(page, type, content, isFile) {
  const send = ([type, content, isFile]) => {
    const data = new DataTransfer();
    data.items.add(...(isFile ? [new File([content], "game.sgf")] : [content, "text/plain"]));
    const options = { bubbles: true, dataTransfer: data, clipboardData: data };
    document.body.dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, options));
  };
  return page.evaluate(send, [type, content, isFile]);
}

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
  return readFileSync(await file.path(), "utf8");
}

async function expectText(page) {
  await see(page, "<img src=x onerror=alert(1)>");
  await see(page, "</script><b>Wei&amp;ß");
  await see(page, "<iframe src=x></iframe> a comment");
  assert.equal(await page.locator("main :is(img, b, iframe, script)").count(), 0);
}

test("a dropped record is reviewed, explored and downloaded", async (t) => {
  const page = await open(t, (await serve(t)).address);
  await hand(page, "drop", RECORD, true);
  await see(page, "The largest mistakes");
  await page.locator(".slider").fill("15");
  await expectText(page);
  await audit(page);

  await page.locator(".slider").blur();
  await page.keyboard.press("ArrowLeft");
  await see(page, "move 14 of 18");
  await play(page, "G5 H5");
  await page.locator(".candidates tbody tr").first().waitFor();
  await audit(page);
  await press(page, "keep");
  await see(page, /variation/);
  assert.match(await download(page, "Download as SGF"), /\(;B\[ge\][^)]*;W\[he\]/);

  await page.getByRole("link", { name: "Games", exact: true }).click();
  await see(page, "Your games");
  assert.match(await download(page, /^Page/), /^<!DOCTYPE html>/);
  await audit(page);
});

test("a pasted record can be stepped through while its review fills in", async (t) => {
  const page = await open(t, (await serve(t, undefined, 1e9)).address);
  // Pasted text is Unicode, whatever its record says.
  await hand(page, "paste", "(;SZ[9]CA[Shift_JIS]PB[本因坊];B[ee];W[cc])", false);
  await see(page, "本因坊");
  await page.getByRole("progressbar").waitFor();
  await press(page, "next");
  await see(page, "move 1 of 2");
});

for (const [screen, options, language, moveWord] of [
  ["a phone", PHONE, "de", "Zug"],
  ["a laptop", {}, "en", "Move"],
]) {
  test(`the page to share is stepped through on ${screen}, and makes no request`, async (t) => {
    const folder = newFolder();
    const [record, file] = [join(folder, "game.sgf"), join(folder, "review.html")];
    writeFileSync(record, RECORD);
    const wanted = flags(folder).map((flag) => (flag === "en" ? language : flag));
    execFileSync(BINARY, ["review", record, "-o", file, ...wanted], { stdio: "pipe" });
    const page = await open(t, pathToFileURL(file).href, options);
    const shown = (selector) => page.locator(`.stage g:not([hidden]) > g > ${selector}`).count();
    const slider = page.locator(".slider");

    await page.keyboard.press("Home");
    assert.equal(await shown("use"), 0);
    for (let move = 1; move <= 18; move++) {
      await (options.hasTouch ? page.locator("[data-action=next]").tap() : page.keyboard.press("ArrowRight"));
      assert.equal(await shown("use"), move < 16 ? move : move - 3);
    }
    await slider.fill("15");
    await expectText(page);
    await press(page, "better");
    assert.ok((await shown(".number")) > 0);
    await press(page, "territory");
    await press(page, "territory");
    assert.ok((await shown(".owned")) > 0 && (await shown(".number")) === 0);

    await press(page, "start");
    await press(page, "mistake");
    const place = Number(await slider.inputValue());
    assert.ok(await page.locator(`.jump[data-action="${place}"]`).isVisible());
    await audit(page);

    if (options.hasTouch) {
      const session = await page.context().newCDPSession(page);
      await page.evaluate(() => scrollTo(0, 0));
      for (const [type, x] of [["touchStart", 300], ["touchMove", 200], ["touchMove", 100], ["touchEnd"]]) {
        await session.send("Input.dispatchTouchEvent", { type, touchPoints: x ? [{ x, y: 200 }] : [] });
      }
      await page.locator(".prompt:visible", { hasText: `${moveWord} ${place + 1} ` }).waitFor();
    }
  });
}

// Playing the game in a browser. In seed 42 the Gills, and the way out, lie straight ahead.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { inBothBrowsers, inBrowser } from "./build.js";

const built = execFileSync("cargo", ["build", "--locked", "--message-format=json"], { encoding: "utf8", maxBuffer: 1 << 26, stdio: "pipe" });
const { executable } = built.trim().split("\n").map((line) => JSON.parse(line)).findLast((message) => message.executable);

/** What the desktop program prints. */
const desktop = (...words) => execFileSync(executable, words.map(String), { encoding: "utf8", maxBuffer: 1 << 26 });

/** Where buttons lie on a touch screen of 844 by 390. */
const [SEED, FOUR, TWO, USE_IT, WATCH] = [[418, 218], [298, 142], [200, 142], [203, 338], [500, 122]];
const [STEP, SKIP, ONWARD] = [[75, 368], [193, 368], [607, 312]];
const [HARPOONER, SKIP_INSIDE] = [[180, 230], [422, 352]];

async function chooseSeed42(game) {
  const toTheSeed = ["ArrowDown", "ArrowDown", "ArrowLeft"];
  await game.keys(...toTheSeed, "Enter", "4", "2", "Enter", ...toTheSeed);
  assert.match(await game.heard("focus"), /^Seed 42/);
}

inBrowser("keys play both acts, through reloads, and an export is the desktop's", {}, async (game) => {
  await game.begin();
  await chooseSeed42(game);
  await game.keys("b", "Space");
  await game.until("place", /Year 3, Spring/, () => game.keys("."));
  assert.notEqual(await game.heard("chronicle"), "");
  await game.frame.waitForFunction(() => silkmaw.isSounding());
  await game.keys("Escape");
  await game.reloadAndContinue();
  await game.until("place", /Year 3/);

  await game.keys("End");
  await game.until("place", /The Web was opened/);
  const [download] = await Promise.all([game.page.waitForEvent("download"), game.keys("1")]);
  assert.match(download.suggestedFilename(), /42.*\.md$/);
  assert.equal(readFileSync(await download.path(), "utf8"), desktop("burrow", "--seed", 42, "--format", "md"));

  await game.until("place", /The Throat/, () => game.keys("Enter"));
  await game.keys("Tab", "Tab", "ArrowDown", "Space", "PageDown", "Escape");
  assert.equal(await game.page.evaluate(() => scrollY), 0);
  await game.reloadAndContinue();
  await game.until("place", /The Throat/);
  await game.page.keyboard.down("w");
  await game.page.keyboard.down("j");
  for (const place of [/The Gills/, /The Open Sea/, /escaped/]) await game.until("place", place);
});

inBrowser("in Firefox, keys play both acts to an escape", { isFirefox: true }, async (game) => {
  await game.begin();
  await chooseSeed42(game);
  await game.keys("b", "Space");
  await game.until("place", /Year 2/, () => game.keys("."));
  await game.keys("End");
  await game.until("place", /The Web was opened/);
  await game.until("place", /The Throat/, () => game.keys("Enter"));
  await game.page.keyboard.down("w");
  await game.page.keyboard.down("j");
  for (const place of [/The Gills/, /The Open Sea/, /escaped/]) await game.until("place", place);
});

inBrowser("a seed that a patron printed gives the desktop's history", {}, async (game) => {
  const { seed, omens } = JSON.parse(desktop("burrow", "--seed", 42, "--patron", "random"));
  assert.ok(omens > 0);
  await game.begin();
  await game.keys("ArrowDown", "ArrowDown", "ArrowLeft", "Enter");
  await game.page.keyboard.insertText(seed);
  await game.keys("Enter", "b", "End");
  await game.until("focus", /Into the Leviathan/);
  const [download] = await Promise.all([game.page.waitForEvent("download"), game.keys("1")]);
  assert.equal(readFileSync(await download.path(), "utf8"), desktop("burrow", "--seed", seed, "--format", "md"));
});

inBrowser("thumbs play both acts on a phone held sideways", { hasTouch: true, isMobile: true }, async (game) => {
  await game.begin("tap");
  for (const button of [SEED, FOUR, TWO, USE_IT, WATCH]) await game.tap(...button);
  await game.until("hint", /pinch/);
  await game.until("place", /Year 2/, () => game.tap(...STEP));
  await game.tap(...SKIP);
  await game.until("place", /The Web was opened/);
  await game.tap(...ONWARD);
  await game.until("place", /At Sea/);
  await game.until("place", /The Throat/, async () => {
    await game.tap(...HARPOONER);
    await game.tap(...SKIP_INSIDE);
  });
  await game.fingers("touchStart", [120, 250], [600, 220]);
  await game.fingers("touchMove", [120, 190], [600, 160]);
  for (const place of [/The Gills/, /The Open Sea/, /escaped/]) await game.until("place", place);
  assert.equal(await game.page.evaluate(() => scrollY), 0);
});

inBrowser("losing focus with a key down pauses the game, and lets go of the key", {}, async (game) => {
  await game.begin();
  await chooseSeed42(game);
  await game.keys("x");
  await game.until("place", /The Throat/, () => game.keys("Enter"));
  await game.page.keyboard.down("w");
  await game.page.evaluate(() => document.querySelector("input").focus({ preventScroll: true }));
  await game.page.keyboard.up("w");
  await game.until("focus", /^Go on/);
  await game.page.mouse.click(10, 200);
  await game.keys("Enter");
  await game.until("focus", /^$/);
  // Long enough to have walked to the Gills.
  await game.frames(200);
  assert.equal(await game.heard("place"), "The Throat");
});

inBothBrowsers("twenty seeds give the desktop's burrows and Leviathans", { task: "worlds" }, async (game) => {
  await game.frame.waitForFunction(() => globalThis.silkmaw?.reports.length === 80);
  const reports = await game.frame.evaluate(() => silkmaw.reports);
  for (let seed = 1; seed <= 20; seed++) {
    for (const format of ["json", "md"]) {
      for (const subject of ["burrow", "leviathan"]) {
        assert.equal(reports.shift().trim(), desktop(subject, "--seed", seed, "--format", format).trim());
      }
    }
  }
});

inBrowser("a seed goes through a real text field, and a tap on a file button lands on a real input", {}, async (game) => {
  await game.begin();
  const toTheSeed = ["ArrowDown", "ArrowDown", "ArrowLeft"];
  await game.keys(...toTheSeed, "Enter");
  await game.page.keyboard.insertText("King’s  Road");
  await game.keys("Enter", ...toTheSeed);
  assert.match(await game.heard("focus"), /^Seed king's road/);

  const picker = game.page.waitForEvent("filechooser");
  await game.keys("ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "Enter");
  const { x, y, width, height } = await game.frame.locator("#rules").boundingBox();
  await game.page.mouse.click(x + width / 2, y + height / 2);
  await picker;
});

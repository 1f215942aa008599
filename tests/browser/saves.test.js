// Saves in a browser: leaving, losing the graphics card, full storage, two tabs, and moving progress.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { inBrowser } from "./build.js";

/** Keeps the game from drawing another frame, as a phone does to a page that is put away. */
const stopTheFrames = (game) => game.frame.evaluate(() => (window.requestAnimationFrame = () => 0));

inBrowser("a reload keeps the very last step, and a second tab cannot play the same world", {}, async (game) => {
  await game.begin();
  await game.keys("Enter", "Space");
  await game.until("place", /Year 2, Summer/, () => game.keys("."));
  await stopTheFrames(game);
  await game.reloadAndContinue("Year 2, Summer");
  await game.until("place", /Year [2-9]/);

  const other = await game.anotherTab();
  await other.begin();
  await other.until("focus", /^Continue/);
  await other.keys("Enter");
  await other.until("saves", /open in another window/);
});

inBrowser("losing the graphics card stops the game and saves it", { provokes: /./ }, async (game) => {
  await game.begin();
  await game.keys("Enter");
  await game.until("place", /Year 1/, () => game.keys("."));
  await game.keys("Space");
  await game.frame.evaluate(() => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await game.until("status", /graphics card away.*reload/);
  await game.until("focus", /^Go on/);
  const place = await game.heard("place");
  assert.ok(await game.frame.isVisible("#reload"));
  await game.reloadAndContinue(place);
});

/** While `isFull` is set, each write is aborted as a browser aborts one that is over its quota. */
function fillOnDemand() {
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (...args) {
    if (window.isFull) throw new DOMException("The quota has been exceeded", "QuotaExceededError");
    return put.apply(this, args);
  };
}

inBrowser("full storage is reported, and saving goes on once there is room", { before: fillOnDemand }, async (game) => {
  await game.begin();
  await game.frame.evaluate(() => (window.isFull = true));
  await game.keys("Enter", "Space");
  await game.until("saves", /Not saving.*full/);
  await game.until("place", /Year 2, Spring/, () => game.keys("."));
  await game.frame.evaluate(() => (window.isFull = false));
  await game.until("saves", /Saving again/);
  await game.reloadAndContinue("Year 2, Spring");
});

inBrowser("saves of format 1 open, and progress can be exported and imported", {}, async (game) => {
  const folder = "tests/saves/1-wreck";
  const files = readdirSync(folder).filter((name) => !name.endsWith(".json"));
  const stored = files.map((name) => [`silkmaw/${name}`, readFileSync(`${folder}/${name}`, "base64")]);
  await game.frame.evaluate((stored) => stored.forEach((pair) => localStorage.setItem(...pair)), stored);
  await game.reloadAndContinue();
  await game.until("place", /The Ruined Ship/);
  await game.frame.waitForFunction(() => !localStorage.getItem("silkmaw/place-1"));

  await game.keys("Escape", "ArrowDown", "Enter");
  await game.keys("ArrowRight", "ArrowRight");
  await game.until("focus", /^Export progress/, () => game.keys("ArrowDown"));
  const [download] = await Promise.all([game.page.waitForEvent("download"), game.keys("Enter")]);

  const other = await game.anotherTab({ isElsewhere: true });
  await other.begin();
  await other.frame.setInputFiles("#progress-file", await download.path());
  await other.until("saves", /added or updated one world/);
});

const inSafari = () => Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
const onAnIphone = { before: inSafari, hasTouch: true, isMobile: true, reducedMotion: "reduce" };

inBrowser("a browser that forgets an embedded game's storage is known for one", onAnIphone, async (game) => {
  await game.begin("tap");
  assert.deepEqual(await game.frame.evaluate(() => [silkmaw.isStorageTemporary(), silkmaw.prefersReducedMotion()]), [true, true]);
});

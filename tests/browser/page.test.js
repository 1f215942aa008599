// The page round the game: its size, its storage, and what it says when something fails.

import assert from "node:assert/strict";
import { inBrowser } from "./build.js";

async function assertFilled(game, width, height) {
  await game.frame.waitForFunction((width) => Math.abs(document.querySelector("canvas").width - width) <= 2, width);
  await game.frames(6);
  const [canvas, viewport] = [game.frame.locator("canvas"), game.page.viewportSize()];
  const box = await canvas.boundingBox();
  assert.deepEqual([box.width, box.height].map(Math.round), [viewport.width, viewport.height]);
  assert.ok(Math.abs((await canvas.evaluate((canvas) => canvas.height)) - height) <= 2);
  const colours = await game.coloursInTheCorners();
  assert.ok(colours.every((count) => count > 1), `${colours}`);
}

for (const ratio of [1, 2, 3]) {
  inBrowser(`it fills its frame at pixel ratio ${ratio}, before and after a resize`, { ratio }, async (game) => {
    await game.begin();
    await game.keys("Enter");
    await game.until("place", /./);
    await assertFilled(game, 844 * ratio, 390 * ratio);
    await game.page.setViewportSize({ width: 1000, height: 500 });
    const pixels = Math.min(1000 * ratio, 2560);
    await assertFilled(game, pixels, pixels / 2);
  });
}

function block() {
  for (const name of ["localStorage", "indexedDB"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  }
}

inBrowser("the game goes on, and says so, when its storage is blocked", { before: block }, async (game) => {
  await game.begin();
  await game.keys("Enter");
  await game.until("saves", /Not saving.*blocked/);
  await game.until("place", /Year 2/, () => game.keys("."));
});

inBrowser("the bar ends full, and one click brings focus", {}, async (game) => {
  await game.begin();
  const state = await game.frame.evaluate(() => [document.querySelector("progress").position, document.activeElement.id]);
  assert.deepEqual(state, [1, "game"]);
});

const withoutWebGl = () => (HTMLCanvasElement.prototype.getContext = () => null);
inBrowser("it says when there is no WebGL2", { before: withoutWebGl }, (game) => game.until("status", /needs WebGL2/));

const refusal = { route: ["**/*.wasm.xz", (route) => route.fulfill({ status: 403 })], provokes: /403/ };
inBrowser("it says when the download fails", refusal, (game) => game.until("status", /did not download.*403.*reload/));

async function cutShort(route) {
  const whole = await (await route.fetch()).body();
  await route.fulfill({ body: whole.subarray(0, 100_000) });
}
inBrowser("it says when the download is cut short", { route: ["**/*.wasm.xz", cutShort] }, (game) =>
  game.until("status", /did not download.*reload/),
);

const noSound = { route: ["**/sound.js", (route) => route.fulfill({ status: 403 })], provokes: /./ };
inBrowser("it says when one of its scripts does not load", noSound, (game) => game.until("status", /did not download.*reload/));

inBrowser("it says when the game panics", { provokes: /./ }, async (game) => {
  await game.begin();
  // The world of the day asks for the date, and the clock's crate panics at one before 1970.
  await game.frame.evaluate(() => (Date.now = () => -1));
  await game.keys("ArrowDown", "ArrowDown", "Enter");
  await game.until("status", /stopped on an error.*Reload/);
  assert.match(game.errors[0], /panicked.*negative timestamp/s);
  assert.ok(await game.frame.isVisible("#reload"));
});

inBrowser("it says when the browser throws an error through the game", { provokes: /./ }, async (game) => {
  await game.begin();
  // With no randomness to be had, drawing a new world's seed cannot go on.
  await game.frame.evaluate(() => (Math.random = () => { throw new Error("no randomness"); }));
  await game.page.keyboard.press("n");
  await game.until("status", /stopped on an error.*Reload/);
  assert.ok(await game.frame.isVisible("#reload"));
});

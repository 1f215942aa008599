// Loads the game behind a cover, and says what went wrong if it cannot run.

import * as files from "./files.js";
import * as frame from "./frame.js";
import * as overlays from "./overlays.js";
import * as sound from "./sound.js";
import * as storage from "./storage.js";

const [canvas, cover, status, progress, begin, reload] = ["game", "cover", "status", "progress", "begin", "reload"].map(
  (id) => document.getElementById(id),
);
let [isWanted, isDrawn, hasFailed] = [false, false, false];
/** Has the game write its latest checkpoint. It needs no frame. */
let flush = () => {};
/** What is printed on each key, where the browser will say. @type {[code: string, printed: string][]} */
let printedKeys = [];

function saveNow() {
  try {
    flush();
  } finally {
    storage.rescue();
  }
}

addEventListener("pagehide", saveNow);
document.addEventListener("visibilitychange", () => document.hidden && saveNow());

/** Only the first failure is told, since the rest follow from it. @param {string} words */
function fail(words) {
  if (hasFailed) return;
  hasFailed = true;
  status.textContent = words;
  cover.hidden = reload.hidden = false;
  progress.hidden = begin.hidden = true;
  sound.mix(0, 0, 20000);
  // The failure may have come from inside the game, which must finish first.
  setTimeout(saveNow);
}

/** @param {string} cause */
function crash(cause) {
  fail(`Silkmaw has stopped on an error of its own (${cause}). Reload, and choose Continue to go on from the last save.`);
}

function liftTheCover() {
  if (!isWanted || !isDrawn || hasFailed) return;
  cover.hidden = true;
  canvas.focus();
}

/** What the game calls, from `src/game/platform/browser`. */
globalThis.silkmaw = {
  ...files,
  ...frame,
  ...overlays,
  ...sound,
  ...storage,
  crash,
  /** `#worlds` and `#bench=TRIAL` ask for reports in place of the game. */
  task: () => location.hash.slice(1),
  hasOnlyTouch: () => matchMedia("(pointer: coarse)").matches,
  hasFailed: () => hasFailed,
  prefersReducedMotion: () => matchMedia("(prefers-reduced-motion: reduce)").matches,
  language: () => navigator.language,
  printedKeys: () => printedKeys,
  /** @param {() => void} save */
  onLeaving: (save) => (flush = save),
  /** @type {string[]} */
  reports: [],
  /** @param {string} text */
  report: (text) => silkmaw.reports.push(text),
  /** @param {string} region @param {string} words */
  announce(region, words) {
    const line = document.getElementById(region);
    if (line.textContent !== words) line.textContent = words;
  },
  drawn() {
    performance.mark("drawn");
    isDrawn = progress.hidden = true;
    begin.hidden = hasFailed;
    begin.focus({ preventScroll: true });
    liftTheCover();
  },
};

cover.addEventListener("click", () => {
  isWanted = true;
  liftTheCover();
});
reload.addEventListener("click", () => location.reload());
// A frame on another site's page has no keys until it takes the focus.
canvas.addEventListener("pointerdown", () => canvas.focus());
canvas.addEventListener("webglcontextlost", () =>
  fail("The browser has taken the graphics card away. Close other tabs, reload, and choose Continue."),
);
// An error that passes through the game stops it, wherever it began.
addEventListener("error", ({ filename, message, error }) => {
  if (/silkmaw(\.js|_bg)|wasm:/.test(`${filename} ${error?.stack}`)) crash(message);
});
// The game takes every key for itself, unless it is under the cover or the key is one of the browser's.
addEventListener(
  "keydown",
  (event) => {
    const isAChord = (event.ctrlKey || event.metaKey) && !["Control", "Meta"].includes(event.key);
    if (isAChord || !cover.hidden) event.stopPropagation();
    if (["F5", "F11", "F12"].includes(event.key)) event.preventDefault = () => {};
  },
  true,
);

/** The game, with each piece counted as it comes. */
async function download() {
  const response = await fetch("silkmaw_bg.wasm.xz");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const counter = new TransformStream({
    transform(piece, onward) {
      progress.value += piece.length;
      onward.enqueue(piece);
    },
  });
  const wasm = new globalThis["xz-decompress"].XzReadableStream(response.body.pipeThrough(counter));
  return WebAssembly.compileStreaming(new Response(wasm, { headers: { "content-type": "application/wasm" } }));
}

const gl = document.createElement("canvas").getContext("webgl2");
if (gl) {
  frame.keepWithin(gl.getParameter(gl.MAX_TEXTURE_SIZE));
  // A page that is embedded in another site is usually refused the layout.
  const layout = navigator.keyboard?.getLayoutMap().then((keys) => (printedKeys = [...keys]), () => {});
  Promise.all([import("./silkmaw.js"), download(), storage.open(), layout]).then(
    ([game, module]) =>
      game.default({ module_or_path: module }).then(
        ({ memory }) => (silkmaw.memory = () => memory.buffer.byteLength),
        (error) => crash(error.message),
      ),
    (error) => fail(`The game did not download (${error.message}). Check your connection, and reload.`),
  );
} else {
  fail("Silkmaw needs WebGL2. Turn on hardware acceleration in your browser’s settings, or try another browser.");
}

// Loads the game, and says so if that fails.

import "./files.js";

const canvas = document.getElementById("game");
const cover = document.getElementById("cover");

/** @param {string} words */
function report(words) {
  document.getElementById("status").textContent = words;
  cover.hidden = false;
}

// A frame on another site's page has no keys until it takes the focus.
canvas.addEventListener("pointerdown", () => canvas.focus());

if (!document.createElement("canvas").getContext("webgl2")) {
  report("Silkmaw needs WebGL2. Turn on hardware acceleration, or try another browser.");
} else {
  try {
    const { default: start } = await import("./silkmaw.js");
    await start();
    cover.hidden = true;
    canvas.focus();
  } catch (error) {
    report(`Silkmaw could not start (${error.message}). Reload the page to try again.`);
    throw error;
  }
}

// Files in and out of the game.

import { focused } from "./overlays.js";

/** More rules than the game accepts, so that it can refuse a large file without all of it being read. */
const MOST_RULES_BYTES = 1024 * 1024;
/** As in `src/rules/packing.rs`. */
const MOST_PROGRESS_BYTES = 512 * 1024 * 1024;

/** Rules are text, and progress is bytes or else null if it is too large. @type {[string, string | Uint8Array | null] | undefined} */
let given;
let lastPicked = -Infinity;

/** @param {File} file */
function readRules(file) {
  const reader = new FileReader();
  reader.onloadend = () => (given = [file.name, reader.result ?? "\0"]);
  reader.readAsText(file.slice(0, MOST_RULES_BYTES));
}

/** @param {File} file */
async function readProgress(file) {
  given = [file.name, file.size > MOST_PROGRESS_BYTES ? null : new Uint8Array(await file.arrayBuffer())];
}

for (const [id, read] of [["rules", readRules], ["progress-file", readProgress]]) {
  const input = document.getElementById(id);
  input.addEventListener("click", () => {
    lastPicked = performance.now();
    document.getElementById("game").focus();
  });
  input.addEventListener("change", () => {
    if (input.files[0]) read(input.files[0]);
    input.value = "";
  });
}

// Safari opens a picker only inside the press itself, and the game hears of a key a frame later.
addEventListener("keydown", ({ key }) => key === "Enter" && focused?.type === "file" && focused.click(), true);

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", async (event) => {
  event.preventDefault();
  const [file] = event.dataTransfer.files;
  if (file) ((await file.slice(0, 7).text()) === "SILKMAW" ? readProgress : readRules)(file);
});

/** @param {string} name @param {Uint8Array} bytes */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Opens an input's picker, unless the same press has just opened it. @param {string} id */
export function pick(id) {
  if (performance.now() - lastPicked > 1000) document.getElementById(id).click();
}

/** The file that was last chosen or dropped, once. */
export function take() {
  const file = given;
  given = undefined;
  return file;
}

// Files in and out of the game.

/** More than the game accepts, so that it can refuse a large file without all of it being read. */
const MOST_BYTES = 1024 * 1024;

/** @type {[name: string, text: string] | undefined} */
let given;

/** @param {File | undefined} file */
function readChosen(file) {
  if (!file) return;
  const reader = new FileReader();
  reader.onloadend = () => (given = [file.name, reader.result ?? "\0"]);
  reader.readAsText(file.slice(0, MOST_BYTES));
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  readChosen(event.dataTransfer.files[0]);
});

/** @param {string} name @param {Uint8Array} bytes */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function choose() {
  const picker = Object.assign(document.createElement("input"), { type: "file" });
  picker.onchange = () => readChosen(picker.files[0]);
  picker.click();
}

/** The file that was last chosen or dropped, once. */
export function take() {
  const file = given;
  given = undefined;
  return file;
}

// Real inputs that lie over the game's own picture of them, for what a canvas cannot do.

const [canvas, field] = ["game", "field"].map((id) => document.getElementById(id));

/** The input whose button has the game's focus. @type {HTMLElement | undefined} */
export let focused;

/**
 * Moves an input over a part of the canvas, given in fractions of it. An empty part hides the input.
 * @type {(id: string, x: number, y: number, width: number, height: number, hasFocus: boolean) => void}
 */
export function place(id, x, y, width, height, hasFocus) {
  const [input, isShown] = [document.getElementById(id), width > 0 && height > 0];
  if (isShown && hasFocus) focused = input;
  else if (focused === input) focused = undefined;
  if (input.hidden && !isShown) return;
  if (!isShown && document.activeElement === input) canvas.focus();
  const isNew = input.hidden;
  input.hidden = !isShown;
  const [left, top, across, down] = [x, y, width, height].map((share) => `${100 * share}%`);
  Object.assign(input.style, { left, top, width: across, height: down });
  if (isNew && hasFocus && input === field) takeTheFocus();
}

function takeTheFocus() {
  field.focus({ preventScroll: true });
  if (field.readOnly) field.select();
}

export const fieldText = () => field.value;

/** @param {string} value @param {boolean} readOnly @param {number} maxLength */
export function setFieldText(value, readOnly, maxLength) {
  Object.assign(field, { value, readOnly, maxLength });
}

/** itch.io blocks the Clipboard API, and allows this older way. */
export function copyField() {
  field.focus({ preventScroll: true });
  field.select();
  return document.execCommand("copy");
}

// These keys are the menu's, even while the field has the focus.
field.addEventListener("keydown", (event) => {
  const { key, code, isComposing, keyCode } = event;
  // Safari reports the Enter that ends a composition only by this code.
  if (isComposing || keyCode === 229 || !["Enter", "Escape", "ArrowUp", "ArrowDown"].includes(key)) return;
  event.preventDefault();
  canvas.focus();
  for (const type of ["keydown", "keyup"]) canvas.dispatchEvent(new KeyboardEvent(type, { key, code: code || key }));
});

// Typing goes to the field even after one of the game's buttons has been pressed.
addEventListener(
  "keydown",
  (event) => {
    if (field.hidden || event.target !== canvas || (event.key.length > 1 && event.key !== "Backspace")) return;
    event.stopPropagation();
    takeTheFocus();
  },
  true,
);

// The game's files, in the browser's storage. A failure is thrown as words for the player.

/** Every game on itch.io shares one origin. */
const PREFIX = "silkmaw/";

/** @template T @param {() => T} work @returns {T} */
function attempt(work) {
  try {
    return work();
  } catch (error) {
    throw error.name === "QuotaExceededError" ? "the browser’s storage is full" : "the browser has blocked storage";
  }
}

/** @param {string} name */
export const read = (name) => attempt(() => localStorage.getItem(PREFIX + name));

/** @param {string} name @param {string} text */
export const write = (name, text) => attempt(() => localStorage.setItem(PREFIX + name, text));

/** @param {string} name */
export const remove = (name) => attempt(() => localStorage.removeItem(PREFIX + name));

/** Whether there was such a file. It is copied first, so that a failure loses nothing. @param {string} from @param {string} to */
export function rename(from, to) {
  const text = read(from);
  if (text === null) return false;
  write(to, text);
  remove(from);
  return true;
}

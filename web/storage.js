// The game's files, in IndexedDB. The game reads and writes a copy in memory, and `check` writes that through.
// A failure is thrown as one word: "missing", "full" or "blocked".
//
// localStorage holds the files of format 1, and what a closing tab could not be sure of writing.

/** Every game on itch.io shares one origin, so this names the database and prefixes the keys and locks. */
const NAME = "silkmaw";
const THIS_TAB = Math.random().toString(36).slice(2);

/** @type {Map<string, Uint8Array>} */
const files = new Map();
/** Changes that the database has not confirmed. Null is a removal. @type {Map<string, Uint8Array | null>} */
const unconfirmed = new Map();
/** Names to remove from localStorage once all is confirmed. @type {Set<string>} */
const obsolete = new Set();
/** Each request for a lock, by its number. @type {Map<number, {isHeld?: boolean, release?: () => void}>} */
const locks = new Map();
const otherTabs = new BroadcastChannel(NAME);
/** @type {IDBDatabase | undefined} */
let database;
/** @type {"full" | "blocked" | undefined} */
let failure;
let [isTemporary, lastLock] = [false, 0];

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @returns {Promise<IDBDatabase>} */
async function connect() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => request.result.createObjectStore("files");
  const connection = await answerTo(request);
  // Safari drops the connection of a tab that has been in the background.
  connection.onclose = () => connect().then((next) => (database = next), noteFailure);
  return connection;
}

/** @param {DOMException | null} error */
function noteFailure(error) {
  failure = error?.name === "QuotaExceededError" ? "full" : "blocked";
}

/** Does something with localStorage, which the browser may refuse. @template T @param {(local: Storage) => T} work */
function withLocal(work) {
  try {
    return work(localStorage);
  } catch {
    return undefined;
  }
}

/** Reads every file. Nothing is ever written unless this succeeds. */
export async function open() {
  try {
    const connection = await connect();
    const store = connection.transaction("files").objectStore("files");
    const [names, contents] = await Promise.all([store.getAllKeys(), store.getAll()].map(answerTo));
    names.forEach((name, index) => files.set(name, contents[index]));
    database = connection;
  } catch (error) {
    noteFailure(error);
  }
  // WebKit keeps an embedded page's storage only until it quits, unless it agrees to persist it.
  const isEmbeddedInWebKit = navigator.vendor.startsWith("Apple") && window !== top;
  isTemporary = isEmbeddedInWebKit && !(await navigator.storage?.persist?.().catch(() => false));
}

export const isStorageTemporary = () => isTemporary;

/** Reads a file that another tab may have changed. @param {string} name */
async function reread(name) {
  const bytes = await answerTo(database.transaction("files").objectStore("files").get(name));
  if (!unconfirmed.has(name)) bytes ? files.set(name, bytes) : files.delete(name);
}

otherTabs.onmessage = ({ data: names }) => names.forEach((name) => reread(name).catch(() => {}));

/** Makes all of the changes or none. @param {Map<string, Uint8Array | null>} changes @returns {Promise<void>} */
function transact(changes) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction("files", "readwrite");
    const store = transaction.objectStore("files");
    changes.forEach((bytes, name) => (bytes ? store.put(bytes, name) : store.delete(name)));
    transaction.oncomplete = () => resolve(otherTabs.postMessage([...changes.keys()]));
    transaction.onabort = () => reject(transaction.error);
    transaction.commit?.();
  });
}

/** Starts writing all that is unconfirmed, and throws if the last attempt failed. */
export function check() {
  const changes = new Map(unconfirmed);
  if (changes.size > 0 || obsolete.size > 0 || (failure && database)) {
    transact(changes).then(() => confirm(changes), noteFailure);
  }
  if (failure) throw failure;
}

/** @param {Map<string, Uint8Array | null>} changes */
function confirm(changes) {
  failure = undefined;
  changes.forEach((bytes, name) => unconfirmed.get(name) === bytes && unconfirmed.delete(name));
  if (unconfirmed.size > 0) return;
  withLocal((local) => obsolete.forEach((name) => local.removeItem(`${NAME}/${name}`)));
  obsolete.clear();
}

/** Copies what is unconfirmed to localStorage, which writes at once. The game merges it in when it next starts. */
export function rescue() {
  for (const [name, bytes] of unconfirmed) {
    if (!bytes || name.includes(".")) continue;
    const copy = `${name}.rescued-${THIS_TAB}`;
    const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    withLocal((local) => local.setItem(`${NAME}/${copy}`, text));
    obsolete.add(copy);
  }
}

export function list() {
  const keys = withLocal(Object.keys) ?? [];
  const names = keys.filter((key) => key.startsWith(`${NAME}/`)).map((key) => key.slice(NAME.length + 1));
  return [...new Set([...files.keys(), ...names.filter((name) => !obsolete.has(name))])];
}

/** @param {string} name @returns {Uint8Array} */
export function read(name) {
  if (files.has(name)) return files.get(name);
  const text = obsolete.has(name) ? null : withLocal((local) => local.getItem(`${NAME}/${name}`));
  if (typeof text !== "string") throw "missing";
  try {
    return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  } catch {
    // The game will find it damaged, and set it aside.
    return new TextEncoder().encode(text);
  }
}

/** @param {string} name @param {Uint8Array} bytes */
export function write(name, bytes) {
  files.set(name, bytes);
  unconfirmed.set(name, bytes);
}

/** @param {string} from @param {string} to */
export function rename(from, to) {
  write(to, read(from));
  if (files.delete(from)) unconfirmed.set(from, null);
  else obsolete.add(from);
}

/** A removal goes ahead of the other changes, since they may need its room. @param {string} name */
export function remove(name) {
  unconfirmed.delete(name);
  if (files.delete(name)) transact(new Map([[name, null]])).catch(noteFailure);
  else obsolete.add(name);
}

/** Asks for the lock on a file, and reads the file afresh if it is granted. @param {string} name */
export function lock(name) {
  const [number, request] = [++lastLock, {}];
  const released = new Promise((release) => (request.release = release));
  locks.set(number, request);
  const hold = async (granted) => {
    if (granted) await reread(name).catch(() => {});
    request.isHeld = Boolean(granted);
    if (granted) await released;
  };
  // A page that has no locks can still play: a world that two tabs change is kept twice.
  (navigator.locks?.request(`${NAME}/${name}`, { ifAvailable: true }, hold) ?? hold(true)).catch(() => hold(true));
  return number;
}

/** There is no answer while the browser makes up its mind. @param {number} number */
export const isHeld = (number) => locks.get(number)?.isHeld;

/** @param {number} number */
export function unlock(number) {
  locks.get(number)?.release();
  locks.delete(number);
}

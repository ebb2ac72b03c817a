// localStorage that never throws and never destroys what it cannot read.
// It is synchronous, so a move is stored before a reload can begin.

const PREFIX = "tilefold:";
const VERSION = 1;

/** @typedef {"blocked" | "full" | "damaged" | "newer" | "shelf"} Trouble */

/**
 * Writes that the browser has not taken yet (null removes). They go out in order, so that what
 * is stored never points at something that is not.
 * @type {Map<string, string | null>}
 */
const waiting = new Map();
let readOnly = false;
/** @type {Set<Trouble>} */
const troubles = new Set();
/** @type {((trouble: Trouble) => void) | undefined} */
let tell;

/** The player is told of each kind once. @param {Trouble} trouble */
export function reportTrouble(trouble) {
  if (!troubles.has(trouble)) tell?.(trouble);
  troubles.add(trouble);
}

/** @param {(trouble: Trouble) => void} listener also told of what has happened already */
export function onTrouble(listener) {
  tell = listener;
  troubles.forEach(listener);
}

/** @param {string} key */
export function readText(key) {
  if (waiting.has(key)) return waiting.get(key) ?? null;
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    reportTrouble("blocked");
    return null;
  }
}

/** @param {string} key @param {string | null} text */
export function writeText(key, text) {
  waiting.delete(key);
  waiting.set(key, text);
  if (readOnly) return;
  try {
    for (const [name, value] of waiting) {
      if (value === null) localStorage.removeItem(PREFIX + name);
      else localStorage.setItem(PREFIX + name, value);
      waiting.delete(name);
    }
  } catch (error) {
    reportTrouble(Object(error).name === "QuotaExceededError" ? "full" : "blocked");
  }
}

/** Removes what is safe elsewhere, ahead of the writes that wait for room. @param {string} key */
export function release(key) {
  try {
    if (!readOnly) localStorage.removeItem(PREFIX + key);
  } catch {
    reportTrouble("blocked");
  }
  writeText(key, null);
}

/** @param {string} start */
export function keysFrom(start) {
  const keys = new Set(waiting.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
    }
  } catch {
    reportTrouble("blocked");
  }
  return [...keys].filter((key) => key.startsWith(start) && waiting.get(key) !== null);
}

/**
 * Reads an entry through `revive`, which returns nothing, or throws, if the entry is damaged.
 * @template T
 * @param {string} key @param {(entry: any) => T | null | false} revive
 * @param {string} [parts] the start of the keys that belong with this one
 * @returns {T | null}
 */
export function read(key, revive, parts) {
  const text = readText(key);
  if (text === null) return null;
  try {
    const entry = JSON.parse(text);
    if (entry.version > VERSION) {
      // Another tab has upgraded. Its data is not damaged, and not ours to write over.
      readOnly = true;
      reportTrouble("newer");
      return null;
    }
    const value = entry.version === VERSION && revive(entry);
    if (value) return value;
  } catch {
    // Set aside below.
  }
  reportTrouble("damaged");
  for (const damaged of [key, ...(parts ? keysFrom(parts) : [])]) {
    writeText(`damaged:${Date.now()}:${damaged}`, readText(damaged));
    writeText(damaged, null);
  }
  return null;
}

/** @param {string} key @param {object} entry */
export const write = (key, entry) => writeText(key, JSON.stringify({ ...entry, version: VERSION }));

/** @param {() => void} listener called, once a frame at most, when another tab has written */
export function onOtherTab(listener) {
  let frame = 0;
  const soon = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(listener);
  };
  addEventListener("storage", soon);
  addEventListener("pageshow", soon);
}

// What another tab managed to store is newer than what this one could not.
addEventListener("storage", ({ key }) => waiting.delete(key?.slice(PREFIX.length) ?? ""));

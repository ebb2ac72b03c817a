// localStorage that never throws and never destroys what it cannot read.
// It is synchronous, so a move is stored before a reload can begin.

import { Listeners } from "../listeners.js";
import { STORAGE_NAME } from "./name.js";
import { problems, setProblem } from "./problems.js";
import { readForTab, writeForTab } from "./tab-storage.js";
import { isNewer, upgrade, withVersion } from "./upgrades.js";

const PREFIX = `${STORAGE_NAME}:`;

/** Told the key of each write by this tab. @type {Listeners<string>} */
export const writeListeners = new Listeners();

/**
 * Writes that the browser has not taken yet (null removes). They go out in order, so that what
 * is stored never points at something that is not.
 * @type {Map<string, string | null>}
 */
const waiting = new Map();

/** @param {string} key */
function storedText(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    setProblem("blocked", true);
    return null;
  }
}

/** @param {string} key */
export const readText = (key) => (waiting.has(key) ? (waiting.get(key) ?? null) : storedText(key));

/** @param {string} key @param {string | null} text */
export function writeText(key, text) {
  waiting.delete(key);
  waiting.set(key, text);
  sendWaiting();
  writeListeners.tell(key);
}

function sendWaiting() {
  if (problems.has("newer")) return;
  try {
    for (const [name, value] of waiting) {
      if (value === null) localStorage.removeItem(PREFIX + name);
      else localStorage.setItem(PREFIX + name, value);
      waiting.delete(name);
    }
    if (problems.has("full")) writeForTab("unsaved", null);
    setProblem("full", false);
  } catch (error) {
    // The tab's own storage has room of its own, so a reload at least loses nothing.
    const writes = [...waiting].map(([name, value]) => [name, value, storedText(name)]);
    writeForTab("unsaved", { writes });
    setProblem(Object(error).name === "QuotaExceededError" ? "full" : "blocked", true);
  }
}

/** Takes up the writes that were waiting before a reload, unless another tab has written since. */
function resumeWaiting() {
  for (const [key, text, replaces] of readForTab("unsaved")?.writes ?? []) {
    if (storedText(key) === replaces) waiting.set(key, text);
  }
  writeForTab("unsaved", null);
  sendWaiting();
}

/** Removes an entry at once, even while writes wait for room. It must be stored elsewhere. @param {string} key */
export function removeNow(key) {
  try {
    if (!problems.has("newer")) localStorage.removeItem(PREFIX + key);
  } catch {
    setProblem("blocked", true);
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
    setProblem("blocked", true);
  }
  return [...keys].filter((key) => key.startsWith(start) && waiting.get(key) !== null);
}

/** @param {string} key */
const kindOf = (key) => key.split(":")[0];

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
    if (isNewer(kindOf(key), entry)) {
      // Another tab has upgraded. Its data is not damaged, and not ours to write over.
      setProblem("newer", true);
      return null;
    }
    const current = upgrade(kindOf(key), entry);
    const value = current && revive(current);
    if (value) return value;
  } catch {
    // The entry is damaged, which is dealt with below.
  }
  setProblem("damaged", true);
  for (const damaged of [key, ...(parts ? keysFrom(parts) : [])]) {
    writeText(`damaged:${Date.now()}:${damaged}`, readText(damaged));
    writeText(damaged, null);
  }
  return null;
}

/** @param {string} key @param {object} entry */
export const write = (key, entry) =>
  writeText(key, JSON.stringify(withVersion(kindOf(key), entry)));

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
resumeWaiting();

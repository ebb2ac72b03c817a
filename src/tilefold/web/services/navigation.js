// Addresses, and the only code that writes the browser's history.

import { Listeners } from "./listeners.js";

/**
 * @typedef {object} Params what a screen is handed
 * @property {import("./session.js").Session} session
 * @property {string[]} parts the variable parts of its path
 * @property {URLSearchParams} query
 */

/** Told when the address names another place. @type {Listeners<void>} */
export const placeListeners = new Listeners();

/** @param {string} path such as "/games" @param {object} [query] */
export function addressOf(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return given.length ? `#${path}?${new URLSearchParams(given)}` : `#${path}`;
}

// Safari throws after 100 changes of history in 10 seconds, or in 30 in older versions. A burst is
// let through, and then one change in each gap: at most 98 in 30 seconds.
const GAP = 500;
const BURST = 30;
// `rememberAddress` may use only the smaller burst, so that going to another screen never waits.
const BURST_TO_LEAVE = 37;

/** The latest change that has not been written yet. @type {{url: URL, isNew?: boolean} | null} */
let waiting = null;
/** When the changes so far would all be written, if each had waited for its own gap. */
let busyUntil = 0;
let timer = 0;

/** Writes the waiting change, as soon as that is allowed. @param {number} burst */
function write(burst) {
  clearTimeout(timer);
  if (!waiting) return;
  const now = performance.now();
  const delay = busyUntil - burst * GAP - now;
  if (delay > 0) {
    timer = setTimeout(write, Math.ceil(delay), burst);
    return;
  }
  busyUntil = Math.max(busyUntil, now) + GAP;
  if (waiting.isNew) history.pushState({ fromHere: true }, "", waiting.url);
  else history.replaceState(history.state, "", waiting.url);
  waiting = null;
}

/** Read this and not `location.hash`, which may lag behind. */
export const currentAddress = () => (waiting?.url ?? location).hash;

/** Goes to another place, which Back returns from. @param {string} address */
export function go(address) {
  if (address === currentAddress()) return;
  write(BURST_TO_LEAVE);
  waiting = { url: new URL(address, location.href), isNew: true };
  write(BURST_TO_LEAVE);
  placeListeners.tell();
}

/** Notes the state of the screen that is showing, for a reload. @param {string} address */
export function rememberAddress(address) {
  waiting = { ...waiting, url: new URL(address, location.href) };
  write(waiting.isNew ? BURST_TO_LEAVE : BURST);
}

/** Goes to another place instead of this one. @param {string} address */
export function redirect(address) {
  rememberAddress(address);
  placeListeners.tell();
}

/** @param {string} parent where to go if the player came straight to this place */
export function goBack(parent) {
  write(BURST_TO_LEAVE);
  if (history.state?.fromHere && !waiting?.isNew) history.back();
  else redirect(parent);
}

// After Back or Forward, a waiting change would overwrite another place's history entry.
addEventListener("popstate", () => {
  waiting = null;
});
addEventListener("hashchange", () => placeListeners.tell());
addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[href^='#']");
  const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || elsewhere || event.defaultPrevented) return;
  event.preventDefault();
  go(link.getAttribute("href") ?? "");
});

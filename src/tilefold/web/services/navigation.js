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

/** Goes to another place, which Back returns from. @param {string} address */
export function go(address) {
  if (address === location.hash) return;
  history.pushState({ fromHere: true }, "", address);
  placeListeners.tell();
}

/** Notes the state of the screen that is showing, for a reload. @param {string} address */
export const rememberAddress = (address) => history.replaceState(history.state, "", address);

/** Goes to another place instead of this one. @param {string} address */
export function redirect(address) {
  rememberAddress(address);
  placeListeners.tell();
}

/** @param {string} parent where to go if the player came straight to this place */
export const goBack = (parent) => (history.state?.fromHere ? history.back() : redirect(parent));

/** Takes those parameters out of the address bar. @param {string[]} names @returns what they were */
export function takeParameters(names) {
  const address = new URL(location.href);
  const taken = [...address.searchParams].filter(([name]) => names.includes(name));
  for (const name of names) address.searchParams.delete(name);
  if (taken.length) rememberAddress(address.href);
  return new URLSearchParams(taken);
}

addEventListener("hashchange", () => placeListeners.tell());
addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[href^='#']");
  const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || elsewhere || event.defaultPrevented) return;
  event.preventDefault();
  go(link.getAttribute("href") ?? "");
});

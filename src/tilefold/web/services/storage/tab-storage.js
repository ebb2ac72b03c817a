// sessionStorage: what outlasts a reload, but belongs to this tab alone.

import { STORAGE_NAME } from "./name.js";
import { upgrade, withVersion } from "./upgrades.js";

/** @param {string} kind @returns {any} null if there is none that can be read */
export function readForTab(kind) {
  try {
    return upgrade(kind, JSON.parse(sessionStorage.getItem(`${STORAGE_NAME}:${kind}`) ?? "null"));
  } catch {
    return null;
  }
}

/** @param {string} kind @param {object | null} entry null removes */
export function writeForTab(kind, entry) {
  try {
    if (entry)
      sessionStorage.setItem(`${STORAGE_NAME}:${kind}`, JSON.stringify(withVersion(kind, entry)));
    else sessionStorage.removeItem(`${STORAGE_NAME}:${kind}`);
  } catch {
    // Where this is blocked, so is localStorage, and the player has been told of that.
  }
}

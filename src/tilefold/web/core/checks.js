// Checks on values that come from a file or from storage, where anything can stand.

import { isCount } from "./game.js";
import { makeRules } from "./rules.js";

/** @param {unknown} value @returns {value is Record<string, any>} */
export const isObject = (value) => value instanceof Object && !Array.isArray(value);

/** In milliseconds since 1970. @param {unknown} time */
export const isTime = (time) => isCount(time) && time < 1e15;

/** @param {unknown} a @param {unknown} b */
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Allowed, with nothing left to a default. @param {unknown} rules */
export function isRules(rules) {
  const made = isObject(rules) && makeRules(rules);
  return made && Object.entries(made).every(([name, value]) => isSame(rules[name], value));
}

/** The id of a match or a room, which goes into addresses as it is. @param {unknown} id */
export const isMatchId = (id) => typeof id === "string" && /^\w+$/.test(id);

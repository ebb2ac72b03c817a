// What is wrong with this browser's storage now.

import { Listeners } from "../listeners.js";

/** @typedef {"blocked" | "full" | "damaged" | "newer"} Problem */

/** @type {Set<Problem>} */
export const problems = new Set();
/** @type {Listeners<void>} */
export const problemListeners = new Listeners();

/** @param {Problem} problem @param {boolean} present */
export function setProblem(problem, present) {
  if (problems.has(problem) === present) return;
  if (present) problems.add(problem);
  else problems.delete(problem);
  problemListeners.tell();
}

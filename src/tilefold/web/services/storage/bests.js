// The best score under each set of rules, and another for coached games.

import { isCount } from "../../core/game.js";
import { read, write } from "./local.js";

/** `incomplete` while games in the archive have yet to be counted in.
 * @returns {{scores: Record<string, number>, incomplete?: boolean}} */
export const loadBests = () =>
  read(
    "bests",
    ({ scores, incomplete }) =>
      Object.values(scores).every(isCount) && { scores: { ...scores }, incomplete },
  ) ?? { scores: {} };

/** @param {string} key as `bestKey` makes it */
export const bestScore = (key) => loadBests().scores[key] ?? 0;

/** @param {string} key @param {number} score */
export function raiseBest(key, score) {
  const bests = loadBests();
  if (score <= (bests.scores[key] ?? 0)) return;
  write("bests", { ...bests, scores: { ...bests.scores, [key]: score } });
}

export const markBestsComplete = () => write("bests", { scores: loadBests().scores });

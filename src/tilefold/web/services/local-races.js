// This tab's races on this device: the latest, and earlier ones that are paused.

import { queryOf } from "./race-terms.js";
import { readForTab, writeForTab } from "./storage/tab-storage.js";

/**
 * @typedef {object} StoredRace
 * @property {string} address
 * @property {{header: import("../core/game.js").Header, turns: string}[]} games
 * @property {number} seconds those left
 * @property {number[]} [thought]
 * @property {import("../core/race.js").Result | null} result
 * @property {number} round
 * @property {number[]} wins
 * @property {string[]} gameIds
 */

/** @param {StoredRace} race */
const idOf = ({ address }) => queryOf(address).get("id");

/** The latest first. @returns {StoredRace[]} */
function storedRaces() {
  const { earlier = [], ...latest } = readForTab("race") ?? {};
  return latest.address ? [latest, ...earlier] : [];
}

/** One in which nobody has moved is not worth coming back to. */
export const pausedRaces = () =>
  storedRaces().filter(({ result, games }) => !result && games.some(({ turns }) => turns));

/** @param {string} id */
export const findRace = (id) => storedRaces().find((race) => idOf(race) === id);

/** @param {StoredRace} race */
export function storeRace(race) {
  const earlier = pausedRaces().filter((it) => idOf(it) !== idOf(race));
  writeForTab("race", { ...race, earlier });
}

// How far up the ladder of rivals the player has come.

import { LADDER } from "../core/rivals.js";
import { CLASSIC, rulesKey } from "../core/rules.js";
import { t } from "./messages.js";
import { loadBests } from "./storage/bests.js";
import { addProgress, loadProgress } from "./storage/progress.js";

export const LEVELS = LADDER.map((_, at) => at + 1);

// Each of these best scores starts the player a rival higher. A score says nothing of speed, so
// they stop at the middle of the ladder.
const BESTS_TO_RISE = [1500, 3000, 7000, 15_000];

/** @param {number} level */
const withinLadder = (level) => Math.min(Math.max(level, 1), LADDER.length);

/** @param {number} level */
export const rivalName = (level) => t(`rival.${LADDER[level - 1].name}`);

/** @param {number} level */
export const rivalStyle = (level) => t(`rival.${LADDER[level - 1].name}.style`);

/** The rivals that have been raced, lowest first. */
function results() {
  const stored = loadProgress("rivals");
  return LEVELS.flatMap((level) => {
    const result = stored.get(LADDER[level - 1].name);
    return result ? { level, ...result } : [];
  });
}

export const beatenLevels = () => results().flatMap(({ level, beaten }) => (beaten ? level : []));

/** The one above the highest that has been beaten. */
export const highestOpen = () => withinLadder(Math.max(0, ...beatenLevels()) + 1);

/** A step up after a win and down after a loss, so that the player wins about half their races. */
export function nearestLevel() {
  const [latest] = results().sort((a, b) => b.at - a.at);
  if (latest) return withinLadder(latest.level + (latest.won ? 1 : -1));
  const best = loadBests().scores[rulesKey(CLASSIC)] ?? 0;
  return 1 + BESTS_TO_RISE.filter((score) => best >= score).length;
}

/** @param {number} level @param {boolean} won */
export function noteRace(level, won) {
  // A merge keeps the later result, so the time must rise even if the clock was put back.
  const at = Math.max(Date.now(), ...results().map((result) => result.at + 1));
  addProgress("rivals", { [LADDER[level - 1].name]: { beaten: won, won, at } });
}

// How hard each puzzle is, and which comes next for this player.

import { addProgress, loadProgress } from "../../services/storage/progress.js";

/** @import {Answers, Puzzle} from "./data.js" */

// A miss undoes three first-try solutions, so the level settles where three in four are solved.
const [STEP_UP, STEP_DOWN] = [0.03, 0.09];
const BEGINNER = { level: 0.1, at: 0, bestRun: 0 };
// How tempting a wrong move that always fails is, beside a right one. One that nearly works is more so.
const LEAST_TEMPTING = 0.3;

/** The chance of guessing every move. @param {Answers} answers @returns {number} */
function guessChance(answers) {
  let [right, all] = [0, 0];
  for (const after of Object.values(answers)) {
    if (Array.isArray(after)) all += LEAST_TEMPTING + ((1 - LEAST_TEMPTING) * after[0]) / 100;
    else [right, all] = [right + guessChance(after), all + 1];
  }
  return all ? right / all : 1;
}

/** Each puzzle's level: the share of all that are easier. @param {Puzzle[]} all */
export function levelsOf(all) {
  const sorted = all
    .map(({ id, answers }) => ({ id, guessChance: guessChance(answers) }))
    .sort((a, b) => b.guessChance - a.guessChance);
  return new Map(sorted.map(({ id }, at) => [id, at / all.length]));
}

/** Those nearest to a level first. @param {Puzzle[]} among @param {Puzzle[]} all @param {number} level */
export function byNearness(among, all, level) {
  const levels = levelsOf(all);
  const distance = (/** @type {Puzzle} */ { id }) => Math.abs(Number(levels.get(id)) - level);
  return [...among].sort((a, b) => distance(a) - distance(b));
}

export const puzzleSkill = () => loadProgress("skills").get("puzzles") ?? BEGINNER;

/** One that the player has not seen, if there is any. @param {Puzzle[]} among @param {Puzzle[]} all @returns {Puzzle | undefined} */
export function nextForPlayer(among, all) {
  const seen = loadProgress("puzzles");
  const nearest = byNearness(among, all, puzzleSkill().level);
  return nearest.find(({ id }) => !seen.has(id)) ?? nearest[0];
}

/** Stores a solution or a miss. The first try at a puzzle moves the level.
 * @param {string} id @param {boolean} solved @returns whether it was the first */
export function noteTry(id, solved) {
  const isFirst = !loadProgress("puzzles").has(id);
  addProgress("puzzles", { [id]: { solved: solved ? Date.now() : 0, clean: solved && isFirst } });
  if (!isFirst) return false;
  const skill = puzzleSkill();
  const level = Math.min(Math.max(skill.level + (solved ? STEP_UP : -STEP_DOWN), 0), 1);
  // A merge keeps the later level, so the time must rise even if the clock was put back.
  addProgress("skills", { puzzles: { ...skill, level, at: Math.max(Date.now(), skill.at + 1) } });
  return true;
}

/** @param {number} length */
export const noteRun = (length) =>
  addProgress("skills", { puzzles: { ...puzzleSkill(), bestRun: length } });

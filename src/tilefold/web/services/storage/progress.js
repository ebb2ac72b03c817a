// What the player has done in Learn. Every change is merged into what is stored at that moment,
// and a restore is the same merge, so no tab and no backup can take progress away.

import { HABITS } from "../../coach/habits.js";
import { legalMoves } from "../../core/board.js";
import { isObject, isRules, isTime } from "../../core/checks.js";
import { isCount } from "../../core/game.js";
import { parsePlayedBoard } from "../../core/played-board.js";
import { Refusal } from "../../core/refusal.js";
import { read, write } from "./local.js";
import { isNewer, upgrade, withVersion } from "./upgrades.js";

/** @import {Rules} from "../../core/rules.js" */
/**
 * @typedef {object} Mistake
 * @property {string} board
 * @property {Rules} rules
 * @property {string} move the one played
 * @property {string[]} sound the moves that solve it, best first
 * @property {import("../../coach/reasons.js").Reason | null} reason
 * @property {number} goal the tile that the two chances are of
 * @property {number} before the chance with the best move, from 0 to 1
 * @property {number} after the chance with the move played
 * @property {number} found when a review first showed it
 * @property {number} answered when it was last tried; 0 if never
 * @property {number} changed when the player last did anything with it; 0 if never
 * @property {number} streak right answers in a row
 * @property {boolean} dropped the player has asked not to see it again
 */
/**
 * @typedef {object} Entries what each section holds under an id
 * @property {{steps: number, done: boolean}} lessons
 * @property {{solved: number, clean: boolean}} puzzles when it was last solved, 0 if only missed;
 *   and whether the very first try solved it
 * @property {Mistake} mistakes
 * @property {{tries: Record<string, boolean>, at: number}} practice whether each try made it
 * @property {{accuracy: number, moves: number, at: number}} reviews
 */
/**
 * @template Entry
 * @typedef {object} Section
 * @property {(entry: any) => unknown} isValid
 * @property {(ours: Entry, theirs: Entry) => Entry} merge
 * @property {(entry: Entry) => number} [lastUsed] where it is given, the oldest beyond MOST go
 */

/** So that Learn never crowds the games out of the browser's storage. */
const MOST = 1000;

/** @param {unknown} value */
const isFlag = (value) => typeof value === "boolean";

/** @param {any} reason */
const isReason = ({ kind, played, best, moves, side }) =>
  [...HABITS, "goal", "points"].includes(kind) &&
  [played, best, moves].every(Number.isFinite) &&
  (!side || ["top", "bottom", "left", "right"].includes(side));

/** @param {any} mistake */
function isMistake({ board, rules, move, sound, reason, dropped, ...numbers }) {
  const { goal, before, after, found, answered, changed, streak } = numbers;
  const position = parsePlayedBoard(board);
  return (
    position &&
    isRules(rules) &&
    rules.size === position.shape.size &&
    Array.isArray(sound) &&
    sound.length &&
    [move, ...sound].every((name) => legalMoves(position).includes(name)) &&
    (reason === null || (isObject(reason) && isReason(reason))) &&
    [goal, before, after].every(Number.isFinite) &&
    [found, answered, changed, streak].every(isTime) &&
    isFlag(dropped)
  );
}

/** @type {{[Name in keyof Entries]: Section<Entries[Name]>}} */
const SECTIONS = {
  lessons: {
    isValid: ({ steps, done }) => isCount(steps) && isFlag(done),
    merge: (a, b) => ({ steps: Math.max(a.steps, b.steps), done: a.done || b.done }),
  },
  puzzles: {
    isValid: ({ solved, clean }) => isTime(solved) && isFlag(clean),
    merge: (a, b) => ({ solved: Math.max(a.solved, b.solved), clean: a.clean || b.clean }),
  },
  mistakes: {
    isValid: isMistake,
    merge: (a, b) => (b.changed > a.changed ? b : a),
    lastUsed: ({ found, changed }) => Math.max(found, changed),
  },
  practice: {
    isValid: ({ tries, at }) => isObject(tries) && Object.values(tries).every(isFlag) && isTime(at),
    merge(a, b) {
      const made = Object.entries(a.tries).filter(([, madeIt]) => madeIt);
      const tries = { ...a.tries, ...b.tries, ...Object.fromEntries(made) };
      return { tries, at: Math.max(a.at, b.at) };
    },
    lastUsed: ({ at }) => at,
  },
  reviews: {
    isValid: ({ accuracy, moves, at }) => Number.isFinite(accuracy) && isCount(moves) && isTime(at),
    merge: (a, b) => (b.at > a.at ? b : a),
    lastUsed: ({ at }) => at,
  },
};
const NAMES = /** @type {(keyof Entries)[]} */ (Object.keys(SECTIONS));

/** @param {keyof Entries} name @param {unknown} entries */
const areValid = (name, entries) =>
  isObject(entries) &&
  Object.values(entries).every((entry) => isObject(entry) && SECTIONS[name].isValid(entry));

/** @template {keyof Entries} Name @param {Name} name @returns {Map<string, Entries[Name]>} */
export const loadProgress = (name) =>
  read(
    `progress:${name}`,
    ({ entries }) => areValid(name, entries) && new Map(Object.entries(entries)),
  ) ?? new Map();

/** @template {keyof Entries} Name @param {Name} name @param {Record<string, Entries[Name]>} added */
export function addProgress(name, added) {
  const { isValid, merge, lastUsed } = SECTIONS[name];
  const entries = loadProgress(name);
  for (const [id, theirs] of Object.entries(added)) {
    // One entry that could not be read back would have the whole section set aside.
    if (!isValid(theirs)) continue;
    const ours = entries.get(id);
    entries.set(id, ours ? merge(ours, theirs) : theirs);
  }
  const kept = [...entries];
  if (lastUsed) kept.sort(([, a], [, b]) => lastUsed(b) - lastUsed(a)).splice(MOST);
  if (kept.length) write(`progress:${name}`, { entries: Object.fromEntries(kept) });
}

/** @param {string} id */
export const isLessonDone = (id) => Boolean(loadProgress("lessons").get(id)?.done);

/** All of it, for a backup; undefined if there is none. */
export function progressFile() {
  if (!NAMES.some((name) => loadProgress(name).size)) return undefined;
  const sections = NAMES.map((name) => [name, Object.fromEntries(loadProgress(name))]);
  return withVersion("progress", Object.fromEntries(sections));
}

/** Checks a backup's progress, and gives the function that merges it in. @param {any} stored */
export function readProgressFile(stored) {
  if (stored === undefined) return () => {};
  if (isNewer("progress", stored)) throw new Refusal("fault.newer");
  const file = upgrade("progress", stored);
  if (!NAMES.every((name) => areValid(name, file?.[name]))) throw new Refusal("fault.damaged");
  return () => {
    for (const name of NAMES) addProgress(name, file[name]);
  };
}

// What the player has done in Learn and against the rivals. Every change is merged into what is
// stored at that moment, and a restore is the same merge, so no tab or backup takes progress away.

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
 * @property {string[]} sound the moves that are no error, best first
 * @property {string[] | null} better those much better than the one played; null from version 1
 * @property {import("../../coach/reasons.js").Reason | null} reason
 * @property {number} goal the tile that the two chances are of
 * @property {number | null} before the chance with the best move, from 0 to 1
 * @property {number | null} after the chance with the move played
 * @property {number} found when a review first showed it
 * @property {number} answered when it was last tried; 0 if never
 * @property {number} changed when the player last did anything with it; 0 if never
 * @property {number} streak right answers in a row
 * @property {boolean} unsolved it was missed, and a right move has not been played since
 * @property {boolean} dropped the player has asked not to see it again
 */
/**
 * @typedef {object} KeptReview
 * @property {number} accuracy
 * @property {number} moves
 * @property {number | null} level null for a game with any help
 * @property {Record<string, number> | null} habits null unless the player made every move to the end
 * @property {number} updated when the game had last changed; 0 from version 1
 * @property {number} at when it was reviewed
 */
/**
 * @typedef {object} Entries what each section holds under an id
 * @property {{steps: number, done: boolean}} lessons
 * @property {{solved: number, clean: boolean}} puzzles when it was last solved, 0 if only missed;
 *   and whether the very first try solved it
 * @property {Mistake} mistakes
 * @property {{tries: Record<string, boolean>, at: number}} practice whether each try made it
 * @property {KeptReview} reviews
 * @property {{beaten: boolean, won: boolean, at: number}} rivals whether it was ever beaten; and
 *   whether the latest race against it was won, and when
 * @property {{puzzle: boolean}} days those that count for the streak, by their number since 1970;
 *   and whether that day's puzzle was solved
 * @property {{level: number, at: number, bestRun: number}} skills only "puzzles"; `level` is from 0 to 1
 */
/**
 * @template Entry
 * @typedef {object} Section
 * @property {(entry: any) => unknown} isValid
 * @property {(ours: Entry, theirs: Entry) => Entry} merge
 * @property {(entry: any) => Entry} [fromVersion1] it leaves a later entry as it is
 * @property {boolean} [isOptional] a file leaves it out while it is empty
 * @property {(entry: Entry) => number} [lastUsed] where it is given, the oldest beyond MOST go
 */

/** So that Learn never crowds the games out of the browser's storage. */
const MOST = 1000;

/** @param {unknown} value */
const isFlag = (value) => typeof value === "boolean";

/** @param {unknown} value */
const isNumberOrNull = (value) => value === null || Number.isFinite(value);

/** @param {any} reason */
const isReason = ({ kind, played, best, moves, side }) =>
  [...HABITS, "goal", "points"].includes(kind) &&
  [played, best, moves].every(Number.isFinite) &&
  (!side || ["top", "bottom", "left", "right"].includes(side));

/** @param {any} mistake */
function isMistake({ board, rules, move, sound, better, reason, unsolved, dropped, ...numbers }) {
  const { goal, before, after, found, answered, changed, streak } = numbers;
  const position = parsePlayedBoard(board);
  return (
    position &&
    isRules(rules) &&
    rules.size === position.shape.size &&
    Array.isArray(sound) &&
    sound.length &&
    (better === null || Array.isArray(better)) &&
    [move, ...sound, ...(better ?? [])].every((name) => legalMoves(position).includes(name)) &&
    (reason === null || (isObject(reason) && isReason(reason))) &&
    Number.isFinite(goal) &&
    [before, after].every(isNumberOrNull) &&
    [found, answered, changed, streak].every(isTime) &&
    [unsolved, dropped].every(isFlag)
  );
}

/** The later schedule, and a verdict of today's kind if either has one. @param {Mistake} a @param {Mistake} b */
function mergeMistakes(a, b) {
  const [later, other] = b.changed > a.changed ? [b, a] : [a, b];
  if (later.better || !other.better) return later;
  const { found, answered, changed, streak, unsolved, dropped } = later;
  return { ...other, found, answered, changed, streak, unsolved, dropped };
}

/** @param {any} review */
const isReview = ({ accuracy, moves, level, habits, updated, at }) =>
  Number.isFinite(accuracy) &&
  isCount(moves) &&
  isNumberOrNull(level) &&
  (habits === null || (isObject(habits) && Object.values(habits).every(isCount))) &&
  [updated, at].every(isTime);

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
    merge: mergeMistakes,
    // Version 1 stored a careful player's chance of 2048, which would be misread as this player's.
    fromVersion1: (entry) =>
      "better" in entry
        ? entry
        : { ...entry, better: null, before: null, after: null, unsolved: false },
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
    isValid: isReview,
    fromVersion1: (entry) => ({ level: null, habits: null, updated: 0, ...entry }),
    merge: (a, b) => (b.at > a.at ? b : a),
    lastUsed: ({ at }) => at,
  },
  rivals: {
    isValid: ({ beaten, won, at }) => [beaten, won].every(isFlag) && isTime(at),
    merge: (a, b) => ({ ...(b.at > a.at ? b : a), beaten: a.beaten || b.beaten }),
    isOptional: true,
  },
  days: {
    isValid: ({ puzzle }) => isFlag(puzzle),
    merge: (a, b) => ({ puzzle: a.puzzle || b.puzzle }),
    isOptional: true,
  },
  skills: {
    isValid: ({ level, at, bestRun }) => Number.isFinite(level) && isTime(at) && isCount(bestRun),
    merge: (a, b) => ({ ...(b.at > a.at ? b : a), bestRun: Math.max(a.bestRun, b.bestRun) }),
    isOptional: true,
  },
};
const NAMES = /** @type {(keyof Entries)[]} */ (Object.keys(SECTIONS));

/**
 * In today's form; null if any is damaged.
 * @template {keyof Entries} Name
 * @param {Name} name @param {any} entries @returns {Map<string, Entries[Name]> | null}
 */
function readSection(name, entries) {
  const { isValid, fromVersion1 = (entry) => entry } = SECTIONS[name];
  if (!isObject(entries) || !Object.values(entries).every(isObject)) return null;
  const section = new Map(Object.entries(entries).map(([id, entry]) => [id, fromVersion1(entry)]));
  return [...section.values()].every(isValid) ? section : null;
}

/** @template {keyof Entries} Name @param {Name} name @returns {Map<string, Entries[Name]>} */
export const loadProgress = (name) =>
  read(`progress:${name}`, ({ entries }) => readSection(name, entries)) ?? new Map();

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
  const names = NAMES.filter((name) => !SECTIONS[name].isOptional || loadProgress(name).size);
  const sections = names.map((name) => [name, Object.fromEntries(loadProgress(name))]);
  return withVersion("progress", Object.fromEntries(sections));
}

/** Checks a backup's progress, and gives the function that merges it in. @param {any} stored */
export function readProgressFile(stored) {
  if (stored === undefined) return () => {};
  if (isNewer("progress", stored)) throw new Refusal("fault.newer");
  const file = upgrade("progress", stored);
  const merges = NAMES.map((name) => {
    const section = readSection(name, file?.[name] ?? (SECTIONS[name].isOptional && {}));
    if (!section) throw new Refusal("fault.damaged");
    return () => addProgress(name, Object.fromEntries(section));
  });
  return () => {
    for (const merge of merges) merge();
  };
}

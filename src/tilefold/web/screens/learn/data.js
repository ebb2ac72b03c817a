// The lessons and puzzles. docs/learn.md has their format.

import { asBoard } from "../../core/played-board.js";
import { loadPart } from "../../services/loading.js";
import { t } from "../../services/messages.js";
import { fileAddress } from "../../services/site.js";
import { loadProgress } from "../../services/storage/progress.js";
import { dayOf } from "../../services/streak.js";

/** @typedef {{kind: string, moves: number, target?: number}} Aim */
/** @typedef {[number, ...string[]]} Failure the percentage that would succeed, then further turns */
/** @typedef {{[turn: string]: Answers | Failure}} Answers */
/** @typedef {{board: string, aim: Aim, answers: Answers}} Position */
/** @typedef {Position & {id: string}} Puzzle */
/**
 * @typedef {object} Lesson
 * @property {string} id
 * @property {{board: string, goal: number}} practice
 * @property {Position[]} steps
 */

export const CORNER = 12;
// Shorter puzzles are over too soon to be the day's.
const LEAST_DAILY_MOVES = 3;
// A prime, so that the days visit every puzzle before any comes again.
const DAILY_STRIDE = 7919;

/** @param {string} name */
function load(name) {
  const address = fileAddress(`screens/learn/data/${name}.json`);
  return loadPart(fetch(address).then(async (it) => (await it.json())[name]));
}

/** @returns {Promise<Lesson[]>} */
export const loadLessons = () => load("lessons");

/** @returns {Promise<Puzzle[]>} */
export const loadPuzzles = () => load("puzzles");

/** @param {{id: string}} lesson @param {string} part "title", "rule", or such as "1.say" of a step */
export const lessonText = ({ id }, part) => t(`lessons.${id}.${part}`);

/** @param {{board: string}} position */
export const boardOf = ({ board }) => asBoard(board);

/** A theme's puzzles, shortest first. @param {Puzzle[]} puzzles @param {string} theme */
export const inTheme = (puzzles, theme) =>
  puzzles.filter(({ aim }) => aim.kind === theme).sort((a, b) => a.aim.moves - b.aim.moves);

/** @param {Puzzle[]} puzzles */
export function unsolved(puzzles) {
  const progress = loadProgress("puzzles");
  return puzzles.filter(({ id }) => !progress.get(id)?.solved);
}

/** @param {Puzzle} puzzle */
export const isSolvedToday = ({ id }) =>
  dayOf(loadProgress("puzzles").get(id)?.solved ?? 0) === dayOf(Date.now());

/** The same for everyone on the same date. @param {Puzzle[]} puzzles */
export function puzzleOfTheDay(puzzles) {
  const long = puzzles.filter(({ aim }) => aim.moves >= LEAST_DAILY_MOVES);
  return long[(dayOf(Date.now()) * DAILY_STRIDE) % long.length];
}

/** @param {string} turn such as "Lc2": left, then a 2 on cell 12 */
export const readTurn = ([letter, cell, value]) => ({
  move: /** @type {string} */ ({ L: "left", R: "right", U: "up", D: "down" }[letter]),
  cell: Number.parseInt(cell, 16),
  value: Number(value),
});

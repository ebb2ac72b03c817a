// Runs the coach off the main thread. Boards and games arrive as text, since a shape has to be the
// worker's own.

import {
  advise,
  assess,
  bestMove,
  choicesOf,
  judgeAll,
  playOut,
  profileOf,
  readCoach,
  reviewGame,
} from "../coach/coach.js";
import { Game } from "../core/game.js";
import { asBoard } from "../core/played-board.js";

/** @import {Coach} from "../coach/data.js" */

/** @type {Record<string, (coach: Coach, question: any, progress: (done: number, total: number) => void) => unknown>} */
const TASKS = {
  advise: (coach, { board, rules, profile }) => advise(coach, asBoard(board), rules, profile),
  verdicts(coach, { board, rules }) {
    const position = asBoard(board);
    return judgeAll(assess(coach, position, rules), position, rules);
  },
  move: (coach, { board, rules, depth }) => bestMove(coach, asBoard(board), rules, depth),
  playOut: (coach, { board, rules, move, turns, seed, profile }) =>
    playOut(coach, asBoard(board), rules, move, turns, seed, profile),
  profile: (coach, { header, turns }) =>
    profileOf(coach, choicesOf(coach, /** @type {Game} */ (Game.restore(header, turns)))),
  review: (coach, { header, turns }, progress) =>
    reviewGame(coach, /** @type {Game} */ (Game.restore(header, turns)), progress),
};

/** @param {string} name */
const download = (name) =>
  fetch(new URL(`../coach/${name}`, import.meta.url)).then((response) =>
    response.ok ? response.arrayBuffer() : Promise.reject(),
  );

const loading = Promise.all([download("coach.bin"), download("chances.bin")])
  .then((files) => readCoach(...files))
  .catch((error) => /** @type {string} */ (error?.key ?? "coach.missing"));

self.onmessage = async ({ data: { task, question } }) => {
  const coach = await loading;
  if (typeof coach === "string") return postMessage({ refusal: coach });
  const progress = (/** @type {number} */ done, /** @type {number} */ total) =>
    postMessage({ share: done / total });
  postMessage({ answer: TASKS[task](coach, question, progress) });
};

// Asking the coach, which thinks in a worker. It and its data are fetched when first wanted.

import { boardText } from "../core/board.js";
import { Refusal } from "../core/refusal.js";
import { cancel, postpone } from "./postpone.js";
import { fileAddress } from "./site.js";

/** @import {Profile} from "../coach/chances.js" */
/** @import {Board} from "../core/board.js" */
/** @import {Rules} from "../core/rules.js" */
/** @typedef {{board: Board, rules: Rules, profile?: Profile | null}} Seen never the dealer; the profile is the player's */
/** @typedef {{resolve: (answer: any) => void, reject: (error: unknown) => void, onProgress?: (share: number) => void}} Asker */

// The data is under 700 kB, which this allows for on a slow connection.
const SECONDS_OF_SILENCE = 40;

/** @type {Worker | undefined} */
let worker;
/** Answers come in the order asked. @type {Asker[]} */
const waiting = [];

/** Fails all that waits. The next question starts a new worker. @param {unknown} error */
function stop(error) {
  worker?.terminate();
  worker = undefined;
  cancel(giveUp);
  for (const asker of waiting.splice(0)) asker.reject(error);
}

const giveUp = () => stop(new Refusal("coach.missing"));

function watchForSilence() {
  if (waiting.length) postpone(giveUp, 1000 * SECONDS_OF_SILENCE);
  else cancel(giveUp);
}

function start() {
  const started = new Worker(fileAddress("services/coach-worker.js"), { type: "module" });
  started.onerror = (event) => {
    event.preventDefault();
    giveUp();
  };
  started.onmessage = ({ data }) => {
    if ("refusal" in data) return stop(new Refusal(data.refusal));
    if ("share" in data) waiting[0]?.onProgress?.(data.share);
    else waiting.shift()?.resolve(data.answer);
    watchForSilence();
  };
  return started;
}

/** @param {string} task @param {object} question @param {Asker["onProgress"]} [onProgress] @returns {Promise<any>} */
function ask(task, question, onProgress) {
  return new Promise((resolve, reject) => {
    worker ??= start();
    worker.postMessage({ task, question });
    if (waiting.push({ resolve, reject, onProgress }) === 1) watchForSilence();
  });
}

/** @param {Seen} seen */
const asText = ({ board, rules, profile }) => ({ board: boardText(board), rules, profile });

/** @param {Seen} seen @returns {Promise<import("../coach/hints.js").Advice>} */
export const askAdvice = (seen) => ask("advise", asText(seen));

/** For every legal move, best first. @param {Seen} seen @returns {Promise<import("../coach/grades.js").Verdict[]>} */
export const askVerdicts = (seen) => ask("verdicts", asText(seen));

/** @param {Seen} seen @param {1 | 2} depth @returns {Promise<string>} */
export const askMove = (seen, depth) => ask("move", { ...asText(seen), depth });

/**
 * @param {Seen} seen @param {string} move @param {number} turns @param {number} seed
 * @returns {Promise<ReturnType<typeof import("../coach/play.js").playOut>>}
 */
export const askPlayOut = (seen, move, turns, seed) =>
  ask("playOut", { ...asText(seen), move, turns, seed });

/** @param {import("../core/game.js").Game} game @returns {Promise<Profile | null>} */
export const askProfile = ({ header, turns }) => ask("profile", { header, turns: turns.join("") });

/**
 * @param {import("../core/game.js").Game} game @param {AbortSignal} signal
 * @param {Asker["onProgress"]} [onProgress] @returns {Promise<import("../coach/review.js").Review>}
 */
export async function askReview({ header, turns }, signal, onProgress) {
  signal.throwIfAborted();
  // A long game takes a while, and nothing else should wait behind a review that nobody wants.
  const abandon = () => stop(signal.reason);
  signal.addEventListener("abort", abandon);
  try {
    return await ask("review", { header, turns: turns.join("") }, onProgress);
  } finally {
    signal.removeEventListener("abort", abandon);
  }
}

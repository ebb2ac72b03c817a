// A game's review, by whoever knows it best: the coach, or from 4096 up the strong player.

import { isExpert } from "../coach/advice.js";
import { recordFile } from "../core/record.js";
import { Refusal } from "../core/refusal.js";
import { askReview } from "./coach.js";
import { postForLines } from "./server.js";

/** @import {Review} from "../coach/review.js" */
/** @import {Game} from "../core/game.js" */
/** @typedef {{signal: AbortSignal, onWarming: () => void, onProgress: (share: number) => void}} Options */

/** It takes the server many seconds, and Back from the analysis board asks for it again.
 * @type {{question: string, review: Review} | undefined} */
let lastStrong;

/** @param {Game} game @param {Options} options */
async function strongReview(game, options) {
  const record = recordFile(game);
  const question = JSON.stringify(record);
  if (lastStrong?.question === question) return lastStrong.review;
  const review = await postForLines("review", record, options, (line) => {
    if ("done" in line) options.onProgress(line.done / line.total);
  });
  // The connection was closed before the report.
  if (!review?.moves) throw new Refusal("server.away");
  lastStrong = { question, review };
  return lastStrong.review;
}

/**
 * If the strong player was needed and did not answer, `refusal` says why, and the moves from 4096 up
 * are ungraded.
 * @param {Game} game @param {Options} options @returns {Promise<{review: Review, refusal?: Refusal}>}
 */
export async function reviewFor(game, options) {
  const byCoach = () => askReview(game, options.signal, options.onProgress);
  if (!isExpert(game.copy(game.played - 1).board)) return { review: await byCoach() };
  try {
    return { review: await strongReview(game, options) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { review: await byCoach(), refusal: error };
  }
}

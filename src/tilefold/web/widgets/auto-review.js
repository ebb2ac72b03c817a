// Has the coach review finished games by itself, which finds the player's level, habits and mistakes.

import { askReview } from "../services/coach.js";
import { t } from "../services/messages.js";
import { keepReview } from "../services/mistakes.js";
import { figuresOf, finishedGames, keepFigures } from "../services/own-games.js";
import { allSummaries, findGame } from "../services/storage/archive.js";
import { Status } from "./status.js";

/** @import {Summary} from "../services/storage/archive.js" */

/** Only so many games give their mistakes, or a player who was away would come back to dozens. */
const LATEST_GAMES = 8;
// A longer game takes a while, so it is reviewed only when the player asks.
const LONGEST = 3000;

export const latestGames = async () => finishedGames(await allSummaries()).slice(0, LATEST_GAMES);

/**
 * Call `update` at first, and when the games change. It says how it is going in `element`.
 * @param {() => Summary[] | Promise<Summary[]>} findGames newest first
 * @param {() => void} onReviewed @param {AbortSignal} signal
 */
export function autoReview(findGames, onReviewed, signal) {
  const status = new Status();
  let runs = 0;

  async function reviewAll() {
    const run = ++runs;
    const games = await findGames();
    const known = figuresOf(games);
    for (const [at, { notes, played }] of games.entries()) {
      if (known[at] || played > LONGEST) continue;
      const saved = await findGame(notes.id);
      if (run !== runs) return;
      if (!saved) continue;
      const review = await askReview(saved.game, signal);
      if (at < LATEST_GAMES) await keepReview(notes.id, saved.game.rules, review);
      else keepFigures(saved, review);
      onReviewed();
    }
  }

  return { element: status.element, update: () => status.run(reviewAll, t("learn.reviewing")) };
}

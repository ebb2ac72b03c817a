// Advice on a position, from whoever knows it best: the coach, or from 4096 up the strong player.

import { isClassic, isExpert } from "../coach/advice.js";
import { hintReason } from "../coach/hints.js";
import { topTile } from "../core/board.js";
import { Refusal } from "../core/refusal.js";
import { isVariant } from "../core/rules.js";
import { askAdvice } from "./coach.js";
import { strongAdvice } from "./computer.js";
import { playerProfile } from "./player-profile.js";

/** @import {Seen} from "./coach.js" */
/** @import {Options} from "./server.js" */
/**
 * `strong` is there only from 4096 up: the strong player's solved endgame, if it had one, or else
 * the refusal that kept it from answering, in which case the order of the moves is the coach's.
 * @typedef {import("../coach/hints.js").Advice
 *   & {strong?: {endgame?: import("./computer.js").Endgame, refusal?: Refusal}}} Advice
 */

/** @param {Seen} seen @param {Options} [options] @returns {Promise<Advice>} */
export async function adviceFor({ board, rules }, options = {}) {
  if (!isExpert(board))
    return askAdvice({ board, rules, profile: isClassic(rules) ? await playerProfile() : null });
  try {
    const { moves: ranked, endgame } = await strongAdvice({ board, rules }, options);
    const moves = ranked.map((option) => ({ ...option, chance: null }));
    const reason = hintReason(board, moves, rules);
    // The endgames are solved for a random dealer and no power-ups.
    return { goal: 2 * topTile(board), moves, reason, strong: isVariant(rules) ? {} : { endgame } };
  } catch (error) {
    options.signal?.throwIfAborted();
    if (!(error instanceof Refusal)) throw error;
    return { ...(await askAdvice({ board, rules })), strong: { refusal: error } };
  }
}

// Why one move was better than another. Mirrors ai/review/reasons.py.

import { slide, topTile } from "../core/board.js";
import { rounded } from "./advice.js";
import * as facts from "./facts.js";

/** @import {Board} from "../core/board.js" */
/** @import {Rules} from "../core/rules.js" */
/** @import {Side} from "./facts.js" */
/**
 * What was wrong with a move. `played` and `best` are one measure, after each of the two moves.
 * - goal: "It passes up making BEST."
 * - stuck: "It leaves a PLAYED (0 to 1) chance of being stuck within MOVES (1: at once, or 3)
 *   moves, against BEST."
 * - corner: "It pulls the PLAYED out of its corner."
 * - stray: "It passes up putting the PLAYED in a corner."
 * - exposed: "It leaves a PLAYED (0 to 1) chance that the next move must pull the top tile out of
 *   its corner, against BEST."
 * - unlock: "It leaves the SIDE row or column free to slide; the better move locks it."
 * - merge: "It passes up a merge into BEST" when `moves` is 1, and "It passes up lining up two
 *   tiles that would make BEST" when it is 2.
 * - room: "Free cells after it: PLAYED, against BEST."
 * - order: "It leaves more small tiles beside large ones, where they are hard to merge."
 * - points: no single cause stands out; `played` is the loss in points.
 * @typedef {object} Reason
 * @property {"goal" | "stuck" | "corner" | "stray" | "exposed" | "unlock" | "merge" | "room"
 *   | "order" | "points"} kind
 * @property {number} played
 * @property {number} best
 * @property {number} moves
 * @property {Side | null} side
 */

const CLEAR_ROUGHNESS = 3;

/** @type {(kind: Reason["kind"], played: number, best: number, moves?: number) => Reason} */
const reason = (kind, played, best, moves = 0) => ({ kind, played, best, moves, side: null });

/**
 * @param {Board} board @param {{move: string, best: string, loss: number, goal: number}} verdict
 * @param {Rules} rules @returns {Reason}
 */
export function explain(board, { move, best, loss, goal }, rules) {
  const [played, better] = [move, best].map((either) => slide(board, either).board);
  if (topTile(played) < goal && topTile(better) === goal) {
    return reason("goal", topTile(played), goal);
  }
  return (
    stuck(played, better, rules) ??
    corner(board, played, better, rules) ??
    merge(board, move, best) ??
    shape(played, better) ??
    reason("points", rounded(loss, 0), 0)
  );
}

/** @param {Board} played @param {Board} better @param {Rules} rules */
function stuck(played, better, rules) {
  for (const moves of facts.HORIZONS) {
    const [risk, lesser] = [played, better].map((slid) =>
      rounded(facts.stuckRisk(slid, moves, rules), 4),
    );
    if (risk - lesser >= facts.CLEAR_RISK) return reason("stuck", risk, lesser, moves);
  }
  return null;
}

/** @param {Board} board @param {Board} played @param {Board} better @param {Rules} rules */
function corner(board, played, better, rules) {
  const top = topTile(played);
  if (top < facts.LARGE_TILE || !facts.cornered(better)) return null;
  if (!facts.cornered(played)) {
    if (facts.cornered(board) && top === topTile(board)) return reason("corner", top, top);
    return top === topTile(better) ? reason("stray", top, top) : null;
  }
  const [risk, lesser] = [played, better].map((slid) => rounded(facts.cornerRisk(slid, rules), 4));
  if (risk - lesser >= facts.CLEAR_RISK) return reason("exposed", risk, lesser);
  const side = facts.lockedSide(better);
  return side && !facts.isLocked(played, side) ? { ...reason("unlock", 0, 1), side } : null;
}

/** @param {Board} board @param {string} move @param {string} best */
function merge(board, move, best) {
  const offered = Math.max(facts.made(board, move), facts.linedUp(slide(board, move).board));
  const least = Math.max(2 * offered, facts.worthMerging(board));
  const [made, linedUp] = [facts.made(board, best), facts.linedUp(slide(board, best).board)];
  if (made >= least) return reason("merge", offered, made, 1);
  return linedUp >= least ? reason("merge", offered, linedUp, 2) : null;
}

/** @param {Board} played @param {Board} better */
function shape(played, better) {
  const [free, freer] = [played, better].map(facts.freeCells);
  if (free < freer && 4 * free <= played.shape.openCells.length) return reason("room", free, freer);
  const [rough, smoother] = [played, better].map(facts.roughness);
  return rough - smoother >= CLEAR_ROUGHNESS ? reason("order", rough, smoother) : null;
}

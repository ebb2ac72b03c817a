// A hint: the moves in order, and why the best is best.

import { slide, topTile } from "../core/board.js";
import { assess, rounded } from "./advice.js";
import * as facts from "./facts.js";

/** @import {Board} from "../core/board.js" */
/** @import {Rules} from "../core/rules.js" */
/** @import {Assessment} from "./advice.js" */
/** @import {Coach} from "./data.js" */
/** @import {Side} from "./facts.js" */
/**
 * What sets the best move apart from the others. After the move's name:
 * - only: "is the only move"
 * - safe: "is safe; OTHERS risk getting stuck", or, if that is `certain`, "would end the game"
 * - safer: the same, where the best move has a lesser risk of its own
 * - goal: "makes TILE"
 * - equal: "and OTHERS are about equal"
 * - to-corner: "puts your TILE in a corner"
 * - corner: "keeps your TILE in its corner"
 * - lock: "locks your SIDE row or column"
 * - locked: "keeps your SIDE row or column locked"
 * - merge: "merges two tiles into TILE"
 * - line-up: "sets up a merge into TILE"
 * - room: "leaves more room than OTHERS"
 * @typedef {{kind: "only"}
 *   | {kind: "safe" | "safer", others: string[], certain: boolean}
 *   | {kind: "goal" | "to-corner" | "corner" | "merge" | "line-up", tile: number}
 *   | {kind: "equal" | "room", others: string[]}
 *   | {kind: "lock" | "locked", side: Side}} HintReason
 */
/** @typedef {Assessment & {reason: HintReason | null}} Advice */

// Moves are about equal within this share of the best one's value, and this much of its chance.
const EQUAL_VALUE = 0.003;
const EQUAL_CHANCE = 0.02;

/**
 * @param {Coach} coach @param {Board} board @param {Rules} rules
 * @param {import("./chances.js").Profile | null} [profile] the player's @returns {Advice}
 */
export function advise(coach, board, rules, profile) {
  const assessment = assess(coach, board, rules, { profile });
  return { ...assessment, reason: hintReason(board, assessment.moves, rules) };
}

/**
 * @param {Board} board @param {Assessment["moves"]} moves best first, by any player's ranking
 * @param {Rules} rules @returns {HintReason | null}
 */
export function hintReason(board, moves, rules) {
  if (!moves.length) return null;
  const [best, ...others] = moves.map(({ move }) => move);
  if (!others.length) return { kind: "only" };
  const danger = dangerOf(board, best, others, rules);
  if (danger) return danger;
  const tile = facts.made(board, best);
  if (tile > topTile(board) && tile >= facts.LARGE_TILE) return { kind: "goal", tile };
  const equal = moves.slice(1).filter((other) => isAboutEqual(moves[0], other));
  if (equal.length) return { kind: "equal", others: equal.map(({ move }) => move) };
  for (const other of others) {
    const reason = against(board, best, other);
    if (reason) return reason;
  }
  return null;
}

/** @param {Assessment["moves"][0]} best @param {Assessment["moves"][0]} other */
const isAboutEqual = (best, other) =>
  Math.abs(best.value - other.value) < EQUAL_VALUE * best.value &&
  Math.abs((best.chance ?? 0) - (other.chance ?? 0)) <= EQUAL_CHANCE;

/**
 * The other moves that are clearly likelier to get stuck; only those that are sure to, if any is.
 * @param {Board} board @param {string} best @param {string[]} others @param {Rules} rules
 * @returns {HintReason | null}
 */
function dangerOf(board, best, others, rules) {
  const risksOf = (/** @type {string} */ move) =>
    facts.HORIZONS.map((moves) =>
      rounded(facts.stuckRisk(slide(board, move).board, moves, rules), 4),
    );
  const own = risksOf(best);
  const risky = others.flatMap((move) => {
    const risks = risksOf(move);
    const excess = risks.map((risk, at) => risk - own[at]);
    const isWorse = Math.max(...excess) >= facts.CLEAR_RISK && Math.min(...excess) >= 0;
    return isWorse ? { move, certain: risks.includes(1) && !rules.power_ups } : [];
  });
  if (!risky.length) return null;
  const certain = risky.some((other) => other.certain);
  const named = risky.filter((other) => other.certain === certain).map(({ move }) => move);
  return { kind: own.some(Boolean) ? "safer" : "safe", others: named, certain };
}

/** @param {Board} board @param {string} best @param {string} other @returns {HintReason | null} */
function against(board, best, other) {
  const [better, worse] = [best, other].map((move) => slide(board, move).board);
  const top = topTile(better);
  const side = facts.lockedSide(better);
  const stillLocked = side && facts.isLocked(board, side);
  if (top >= facts.LARGE_TILE && facts.cornered(better) && !facts.cornered(worse)) {
    if (!facts.cornered(board) || top > topTile(board)) return { kind: "to-corner", tile: top };
    if (!stillLocked) return { kind: "corner", tile: top };
  }
  if (side && !facts.isLocked(worse, side)) return { kind: stillLocked ? "locked" : "lock", side };
  const least = Math.max(facts.worthMerging(board), 2 * facts.made(board, other));
  const [made, linedUp] = [facts.made(board, best), facts.linedUp(better)];
  if (made >= least) return { kind: "merge", tile: made };
  if (linedUp >= Math.max(least, 2 * facts.linedUp(worse), 2 * facts.linedUp(board))) {
    return { kind: "line-up", tile: linedUp };
  }
  // The opposite move always leaves as much, so the move that leaves less is named.
  const free = facts.freeCells(better);
  const matters = facts.freeCells(worse) < free && 2 * free <= board.shape.openCells.length;
  return matters ? { kind: "room", others: [other] } : null;
}

// A hint: every move's chance, and why the best is best.

import { slide, topTile } from "../core/board.js";
import { assess, rounded } from "./advice.js";
import * as facts from "./facts.js";

/** @import {Board} from "../core/board.js" */
/** @import {Rules} from "../core/rules.js" */
/** @import {Assessment} from "./advice.js" */
/** @import {Coach} from "./data.js" */
/** @import {Side} from "./facts.js" */
/**
 * Something that the best move does and another legal move does not. After the move's name:
 * - only: "is the only move"
 * - goal: "makes TILE"
 * - safe: "is safe, where OTHER has a RISK (0 to 1) of being stuck within MOVES (1 or 3) moves"
 * - to-corner: "puts your TILE in a corner"
 * - corner: "keeps your TILE in its corner"
 * - lock: "locks your SIDE row or column"
 * - locked: "keeps your SIDE row or column locked"
 * - merge: "merges two tiles into TILE"
 * - line-up: "lines up two tiles that would make TILE"
 * - room: "leaves the most room: FREE free cells" (before the new tile; at least 2)
 * @typedef {{kind: "only"}
 *   | {kind: "goal" | "to-corner" | "corner" | "merge" | "line-up", tile: number}
 *   | {kind: "safe", other: string, risk: number, moves: number}
 *   | {kind: "lock" | "locked", side: Side}
 *   | {kind: "room", free: number}} HintReason
 */
/** @typedef {Assessment & {reason: HintReason | null}} Advice */

/** @param {Coach} coach @param {Board} board @param {Rules} rules @returns {Advice} */
export function advise(coach, board, rules) {
  const assessment = assess(coach, board, rules);
  return { ...assessment, reason: hintReason(board, assessment, rules.four_chance) };
}

/**
 * @param {Board} board @param {Assessment} assessment @param {number} fourChance
 * @returns {HintReason | null}
 */
function hintReason(board, { goal, moves }, fourChance) {
  if (!moves.length) return null;
  const [best, ...others] = moves.map(({ move }) => move);
  if (!others.length) return { kind: "only" };
  if (facts.made(board, best) === goal) return { kind: "goal", tile: goal };
  for (const other of others) {
    const reason = against(board, best, other, fourChance);
    if (reason) return reason;
  }
  return null;
}

/**
 * @param {Board} board @param {string} best @param {string} other @param {number} fourChance
 * @returns {HintReason | null}
 */
function against(board, best, other, fourChance) {
  const [better, worse] = [best, other].map((move) => slide(board, move).board);
  for (const moves of facts.HORIZONS) {
    const risk = rounded(facts.stuckRisk(worse, moves, fourChance), 4);
    if (risk >= facts.CLEAR_RISK && !facts.stuckRisk(better, moves, fourChance)) {
      return { kind: "safe", other, risk, moves };
    }
  }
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
  if (linedUp >= Math.max(least, 2 * facts.linedUp(worse))) {
    return { kind: "line-up", tile: linedUp };
  }
  const free = facts.freeCells(better);
  const most = board.shape.moves.every((move) => facts.freeCells(slide(board, move).board) <= free);
  const matters = facts.freeCells(worse) < free && 2 * free <= board.cells.length;
  return most && matters ? { kind: "room", free } : null;
}

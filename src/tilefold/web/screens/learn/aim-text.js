// An aim in words, and why a move misses it.

import { topTile } from "../../core/board.js";
import { moveName } from "../../services/coach-text.js";
import { percent, sentences, t } from "../../services/messages.js";
import { boardOf, CORNER } from "./data.js";

/** @import {Step} from "../../core/game.js" */
/** @import {Aim, Position} from "./data.js" */

/** @param {Position} position */
export function aimText(position) {
  const { kind, moves, target = 0 } = position.aim;
  const top = topTile(boardOf(position));
  const values = { moves: t("learn.moves", { count: moves }), top };
  return t(`aim.${kind}`, { ...values, target });
}

/**
 * @param {Aim} aim @param {Step[]} steps the wrong move, and what follows from it
 * @param {number} percentage of tries in which it would succeed @param {number} left moves after it
 */
export function failureText({ kind }, steps, percentage, left) {
  const [{ move, before, board, cell, value }] = steps;
  const { row, column } = board.shape.places[cell];
  const values = {
    move: moveName(move),
    top: topTile(before),
    tile: value,
    row: row + 1,
    column: column + 1,
    chance: percent(percentage / 100),
    count: left,
  };
  const leaves = (/** @type {Step} */ step) =>
    step.before.cells[CORNER] === topTile(before) && step.board.cells[CORNER] < topTile(before);
  const needsCorner = kind === "build" || kind === "hold" || (kind === "lock" && !percentage);
  if (needsCorner && leaves(steps[0])) {
    return t(cell === CORNER ? "wrong.cornerTaken" : "wrong.cornerLeft", values);
  }
  const luck = t(percentage ? "wrong.luck" : "wrong.never", values);
  if (kind === "hold" && steps.some(leaves)) return sentences(luck, t("wrong.forced", values));
  if (kind === "hold" || kind === "survive") return sentences(luck, t("wrong.stuck", values));
  if (percentage) return sentences(luck, t("wrong.spoiled", values));
  return t(left ? "wrong.tooFar" : "wrong.notMet", values);
}

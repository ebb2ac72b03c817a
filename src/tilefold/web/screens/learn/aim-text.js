// An aim in words, and why a move misses it.

import { isStuck, topTile } from "../../core/board.js";
import { percent, sentences, t } from "../../services/messages.js";
import { moveName } from "../../widgets/coach-text.js";
import { boardOf, CORNER } from "./data.js";

/** @import {Step} from "../../core/game.js" */
/** @import {Aim, Position} from "./data.js" */

/** @param {Position} position */
export function aimText(position) {
  const { kind, moves, target = 0 } = position.aim;
  const top = topTile(boardOf(position));
  return t(`aim.${kind}`, { count: moves, top, target });
}

/** Where most new tiles spoil a move, it would mislead to point at one. @param {number} percentage */
export const blamesTile = (percentage) => percentage >= 50;

/**
 * @param {Aim} aim @param {Step[]} steps the wrong move, and what follows from it
 * @param {number} percentage of tries in which it would succeed @param {number} left moves after it
 */
export function failureText({ kind, target = 0 }, steps, percentage, left) {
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
    target,
    free: board.cells.filter((tile) => !tile).length,
  };
  const leaves = (/** @type {Step} */ step) =>
    step.before.cells[CORNER] === topTile(before) && step.board.cells[CORNER] < topTile(before);
  if (["build", "hold", "lock"].includes(kind) && leaves(steps[0])) {
    const lost = t(cell === CORNER ? "wrong.cornerTaken" : "wrong.cornerLeft", values);
    return sentences(lost, percentage > 0 && t("wrong.longShot", values));
  }
  if (blamesTile(percentage)) {
    const forced = kind === "hold" && steps.some(leaves);
    const end = forced ? "forced" : kind === "hold" || kind === "survive" ? "stuck" : "spoiled";
    return sentences(t("wrong.luck", values), t(`wrong.${end}`, values));
  }
  if (percentage) return t("wrong.luckOnly", values);
  if (kind === "hold" || kind === "survive") return t(`wrong.never.${kind}`, values);
  return t(left ? "wrong.tooFar" : `wrong.never.${kind === "build" ? "make" : kind}`, values);
}

/**
 * A later move of a failing line, and after the last one, how the aim was missed.
 * @param {Aim} aim @param {Step[]} steps @param {number} shown how many of them
 */
export function lineText({ kind, target = 0 }, steps, shown) {
  const { move, before, board } = steps[shown - 1];
  const tried = t("line.try", { move: moveName(move) });
  if (shown < steps.length) return tried;
  const top = topTile(steps[0].before);
  const leftCorner = before.cells[CORNER] >= top && board.cells[CORNER] < before.cells[CORNER];
  const values = { top, target, free: board.cells.filter((tile) => !tile).length };
  if (leftCorner && (kind === "build" || kind === "hold")) {
    return sentences(tried, t("line.cornerLost", { top: before.cells[CORNER] }));
  }
  const end = isStuck(board) ? "stuck" : kind === "build" ? "make" : kind;
  return sentences(tried, t(`line.${end}`, values));
}

// Why the coach stops a move: one line in the present tense, and the cells that it is about.

import { emptyCells, rankOf, shapeNamed, slide, topTile } from "../../core/board.js";
import { t } from "../../services/messages.js";
import { look } from "../../widgets/appearance.js";
import { chanceText } from "../../widgets/coach-text.js";

/** @import {Board, Slide} from "../../core/board.js" */
/** @typedef {{text: string, cells: number[]}} Explanation `cells` are on the board as it stands */

/** @param {Board} board @param {import("../../coach/grades.js").Verdict} verdict @returns {Explanation} */
export function stopReason(board, { move, best, reason }) {
  const [played, better] = [move, best].map((either) => slide(board, either));
  const merging = sources(board, better, better.merged);
  // The tiles that would make room, or else the room that is left.
  const room = merging.length ? merging : emptyCells(board);

  switch (reason?.kind) {
    case "corner":
    case "stray":
    case "exposed": {
      const top = topTile(played.board);
      const ends = cellsWhere(played.board, (tile) => tile === top);
      const text = t(`stop.${reason.kind}`, { tile: look.name(top) });
      return { text, cells: sources(board, played, ends) };
    }
    case "stuck": {
      const values = { risk: chanceText(reason.played), count: reason.moves };
      const text = reason.played < 1 ? t("stop.stuck", values) : t("stop.ends", values);
      return { text, cells: room };
    }
    case "room":
      return { text: t("stop.room"), cells: room };
    case "unlock": {
      const { left: rows, up: columns } = /** @type {import("../../core/board.js").Shape} */ (
        shapeNamed(board.shape.size)
      ).lines;
      const lines = reason.side === "top" || reason.side === "bottom" ? rows : columns;
      const cells = lines.at(reason.side === "top" || reason.side === "left" ? 0 : -1) ?? [];
      return { text: t(`stop.unlock.${reason.side}`), cells };
    }
    case "goal":
    case "merge": {
      const tile = look.name(reason.best);
      if (reason.moves !== 2) {
        return { text: t("stop.merge", { tile }), cells: halves(board, best, reason.best) };
      }
      const linedUp = board.shape.moves.flatMap((next) => halves(better.board, next, reason.best));
      return { text: t("stop.lineUp", { tile }), cells: sources(board, better, linedUp) };
    }
    case "order": {
      const cells = sources(board, played, worstNeighbours(played.board));
      return { text: t("stop.order"), cells };
    }
    default:
      return { text: t("stop.points"), cells: [] };
  }
}

/** @param {Board} board @param {(tile: number, cell: number) => boolean} isWanted */
const cellsWhere = ({ cells }, isWanted) =>
  cells.flatMap((tile, cell) => (isWanted(tile, cell) ? cell : []));

/** Where the tiles are that a slide takes to those cells. @param {Board} board @param {Slide} slid @param {number[]} ends */
function sources(board, { paths }, ends) {
  const moved = new Map(paths.map(([from, to]) => [from, to]));
  return cellsWhere(board, (tile, cell) => tile > 0 && ends.includes(moved.get(cell) ?? cell));
}

/** The tiles that a move merges into that value. @param {Board} board @param {string} move @param {number} value */
function halves(board, move, value) {
  const slid = slide(board, move);
  const made = slid.merged.filter((cell) => slid.board.cells[cell] === value);
  return sources(board, slid, made);
}

/** The two neighbouring tiles that are furthest apart in value. @param {Board} board */
function worstNeighbours({ shape, cells }) {
  const gap = (/** @type {number[]} */ [a, b]) => Math.abs(rankOf(cells[a]) - rankOf(cells[b]));
  const pairs = Object.values(shape.lines)
    .flat()
    .flatMap((line) => line.slice(1).map((cell, at) => [line[at], cell]))
    .filter((pair) => pair.every((cell) => cells[cell]));
  return pairs.sort((a, b) => gap(b) - gap(a))[0] ?? [];
}

// What Learn shows on a board: a move, a blocked move, and a line round some cells.

import { sentences, t } from "../../services/messages.js";
import { announce } from "../../widgets/announcer.js";
import { look } from "../../widgets/appearance.js";
import { layOut } from "../../widgets/board.js";
import { moveName } from "../../widgets/coach-text.js";
import { h } from "../../widgets/dom.js";
import { momentOf, playFeedback } from "../../widgets/feedback.js";
import { NumberBoard } from "./numbers.js";

/** @import {LiveBoard} from "../../widgets/board-box.js" */

/**
 * Draws a line round a run of cells in one row, clear of their digits.
 * @param {LiveBoard} board @param {import("../../core/board.js").Shape} shape
 * @param {string} kind its class @param {number} first @param {number} [last]
 */
export function outline(board, shape, kind, first, last = first) {
  const { width, height, corners } = layOut(shape);
  const [x, y] = corners[first];
  const place = {
    "--left": x / width,
    "--top": y / height,
    "--wide": (corners[last][0] + 1 - x) / width,
    "--high": 1 / height,
  };
  return board.frame.appendChild(h("i", { class: `outline ${kind}`, ...place }));
}

/** Shows, sounds and tells a move. @param {LiveBoard} board @param {import("../../core/game.js").Step} step */
export function playStep(board, step) {
  board.view.play(step);
  playFeedback(...momentOf(step));
  const { row, column } = step.board.shape.places[step.cell];
  const name = board instanceof NumberBoard ? String : look.name;
  const tiles = step.merged.map((cell) => name(step.board.cells[cell])).join(", ");
  announce(
    sentences(
      t("heard.move", { move: moveName(step.move) }),
      tiles && t("heard.merged", { tiles }),
      t("heard.tile", { tile: name(step.value), row: row + 1, column: column + 1 }),
    ),
  );
}

/** @param {LiveBoard} board @param {string} move which slides nothing */
export function refuseMove(board, move) {
  board.view.nudge(move);
  playFeedback("blocked");
  announce(t("heard.blocked"));
}

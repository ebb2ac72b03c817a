// What only screen readers are told.

import { sentences, t } from "../services/messages.js";
import { cancel, postpone } from "../services/postpone.js";
import { look } from "./appearance.js";
import { QUICK_MOVE } from "./board-cells.js";
import { byId, setText } from "./dom.js";

let lastStep = -Infinity;
let waiting = () => {};

/** @param {string} text */
export function announce(text) {
  cancel(waiting);
  const region = byId("announcer");
  // The same words twice would be read only once.
  setText(region, region.textContent === text ? `${text}\u00a0` : text);
}

/** Of a run of quick moves, only the last is told.
 * @param {import("../core/game.js").Step} step @param {number} score */
export function announceStep(step, score) {
  const isQuick = performance.now() - lastStep < QUICK_MOVE;
  lastStep = performance.now();
  cancel(waiting);
  waiting = () => describeStep(step, score);
  if (isQuick) postpone(waiting, QUICK_MOVE);
  else waiting();
}

/** @param {import("../core/game.js").Step} step @param {number} score */
function describeStep({ move, merged, board, cell, value }, score) {
  const { row, column } = board.shape.places[cell];
  const tiles = merged.map((at) => look.name(board.cells[at])).join(", ");
  announce(
    sentences(
      t("heard.move", { move: t(`move.${move}`) }),
      tiles && t("heard.merged", { tiles }),
      t("heard.tile", { tile: look.name(value), row: row + 1, column: column + 1 }),
      t("heard.score", { score }),
    ),
  );
}

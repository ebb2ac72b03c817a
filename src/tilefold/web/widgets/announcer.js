// What only screen readers are told.

import { sentences, t } from "../services/messages.js";
import { look } from "./appearance.js";
import { byId, setText } from "./dom.js";

/** @param {string} text */
export function announce(text) {
  const region = byId("announcer");
  // The same words twice would be read only once.
  setText(region, region.textContent === text ? `${text}\u00a0` : text);
}

/** @param {import("../core/game.js").Step} step @param {number} score */
export function announceStep({ move, merged, board, cell, value }, score) {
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

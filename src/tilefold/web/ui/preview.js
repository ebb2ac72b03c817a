// Pictures of boards and tiles, in the player's look.

import { BoardView, layOut } from "./board-view.js";
import { h } from "./controls.js";
import { t } from "./messages.js";

/** @import {Board} from "../core/board.js" */
/** @import {Look} from "./board-view.js" */

/** A board of any shape, fitted into a box. */
export class Preview {
  /** @param {Look} look @param {Board} [board] @param {Record<string, string>} [attributes] */
  constructor(look, board, attributes = { "aria-hidden": "true" }) {
    this.view = new BoardView(h("div", attributes));
    this.element = h("div", { class: "preview" }, this.view.element);
    this.view.restyle({ look, emptyName: "", duration: 0 });
    if (board) this.show(board);
  }

  /** @param {Board} board */
  show(board) {
    const { width, height } = layOut(board.shape);
    this.element.style.setProperty("--ratio", String(width / height));
    this.view.show(board);
  }
}

/** The same, but it moves, and a screen reader can read it. */
export class LiveBoard extends Preview {
  /** @param {Parameters<BoardView["restyle"]>[0]} style @param {Board} [board] */
  constructor(style, board) {
    super(style.look, board, { role: "grid", "aria-readonly": "true", "aria-label": t("board") });
    this.view.restyle(style);
  }
}

/** One tile by itself. @param {Look} look @param {number} value */
export function swatch(look, value) {
  const tile = h("span");
  look.paint(tile, value);
  return h("span", { class: "swatch", "aria-hidden": "true" }, tile);
}

/** The same, with its name for screen readers. @param {Look} look @param {number} value */
export const namedSwatch = (look, value) => [
  swatch(look, value),
  h("span", { class: "unseen" }, look.name(value)),
];

/** 2, 4, 8 and so on. @param {number} count */
export const firstTiles = (count) => Array.from({ length: count }, (_, rank) => 2 ** (rank + 1));

// A board of any shape, fitted into a box and drawn in the player's look.

import { angleOf } from "../core/board.js";
import { t } from "../services/messages.js";
import { followAppearance, look, slideTime } from "./appearance.js";
import { BoardView, layOut } from "./board.js";
import { h } from "./dom.js";
import { arrow } from "./icons.js";

/** @import {Board} from "../core/board.js" */

/** A still picture, which screen readers skip. */
export class BoardPicture {
  /** @param {Board} [board] @param {Record<string, unknown>} [attributes] */
  constructor(board, attributes = { "aria-hidden": "true" }) {
    this.view = new BoardView(h("div", attributes));
    /** The size of the board, for whatever is laid over it. */
    this.frame = h("div", { class: "board-frame" }, this.view.element);
    this.element = h("div", { class: "board-box" }, this.frame);
    this.view.restyle({ look, duration: 0 });
    if (board) this.show(board);
  }

  /** @param {Board} board */
  show(board) {
    const { width, height } = layOut(board.shape);
    this.element.style.setProperty("--ratio", String(width / height));
    this.view.show(board);
  }
}

/** A board that moves, and that a screen reader can read. */
export class LiveBoard extends BoardPicture {
  /** @param {AbortSignal} signal @param {Record<string, unknown>} [attributes] */
  constructor(signal, attributes = {}) {
    const grid = { id: "board", role: "grid", "aria-readonly": "true", "aria-label": t("board") };
    super(undefined, { ...grid, ...attributes });
    followAppearance(() => this.view.restyle({ look, duration: slideTime }), signal);
  }

  /** Points out a move, on the edge that it goes to. @param {string} move @returns the marker */
  mark(move) {
    const angle = angleOf(move);
    const place = { "--x": Math.cos(angle).toFixed(2), "--y": Math.round(Math.sin(angle)) };
    const marker = h("div", { id: "hint-arrow", "data-move": move, ...place }, arrow(move));
    return this.frame.appendChild(marker);
  }
}

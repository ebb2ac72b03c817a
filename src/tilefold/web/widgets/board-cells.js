// A board's cells, under its tiles. They are what programs and screen readers read.

import { t } from "../services/messages.js";
import { postpone } from "../services/postpone.js";
import { h, setText } from "./dom.js";

/** @import {Board, Shape} from "../core/board.js" */

/** Nothing can be read out between moves that come faster than this, in milliseconds. */
export const QUICK_MOVE = 200;
// Autoplay and quick rivals never pause, and their boards must be readable too.
const OLDEST_TEXT = 1000;

export class BoardCells {
  /** @type {HTMLElement[]} */
  elements;
  #isGrid;
  #nameOf;
  /** @type {readonly number[]} */
  #values = [];
  /** The values that the cells' texts stand for. @type {readonly number[]} */
  #named = [];
  #blocks;
  #lastMove = -Infinity;
  #namedAt = 0;
  #isWaiting = false;

  /**
   * @param {Shape} shape @param {number[][]} places each cell's left and top, as shares of the board
   * @param {boolean} isGrid or else a picture @param {(value: number) => string} nameOf
   */
  constructor(shape, places, isGrid, nameOf) {
    this.#blocks = shape.blocks;
    this.#isGrid = isGrid;
    this.#nameOf = nameOf;
    this.rows = shape.rowLengths.map(() => h("div", { class: "row", role: isGrid && "row" }));
    this.elements = places.map(([left, top], at) => {
      const kind = shape.blocks.includes(at) ? "cell block" : "cell";
      const cell = h("div", { class: kind, role: isGrid && "gridcell" }, h("span"));
      Object.assign(cell.style, { left: `${100 * left}%`, top: `${100 * top}%` });
      return this.rows[shape.places[at].row].appendChild(cell);
    });
  }

  /** In a run of quick moves most texts are skipped, which spares laying them out each time. */
  noteMove() {
    const now = performance.now();
    this.#isWaiting = now - this.#lastMove < QUICK_MOVE && now - this.#namedAt < OLDEST_TEXT;
    if (this.#isWaiting) postpone(this.#name, QUICK_MOVE);
    this.#lastMove = now;
  }

  /** @param {Board} board */
  show({ cells }) {
    if (!this.#isGrid) return;
    cells.forEach((value, at) => {
      if (value === this.#values[at]) return;
      this.elements[at].setAttribute("data-value", this.#blocks.includes(at) ? "x" : `${value}`);
    });
    this.#values = cells;
    if (!this.#isWaiting) this.#name();
  }

  #name = () => {
    this.#isWaiting = false;
    this.#values.forEach((value, at) => {
      if (value === this.#named[at]) return;
      const name = value ? this.#nameOf(value) : t(this.#blocks.includes(at) ? "block" : "empty");
      setText(this.elements[at].children[0], name);
    });
    this.#named = this.#values;
    this.#namedAt = performance.now();
  };
}

// The positions that the analysis board has been through. The last is in the address, and the
// way back to the others outlasts a reload.

import { boardText } from "../../core/board.js";
import { asBoard } from "../../core/played-board.js";
import { readForTab, writeForTab } from "../../services/storage/tab-storage.js";

/** @import {Board} from "../../core/board.js" */
/** @typedef {{board: Board, slid: boolean}} Position `slid` while it waits for its new tile */

const MOST_KEPT = 500;

export class Positions {
  /** @type {{board: string, slid: boolean}[]} */
  #all;

  /** @param {Position} position */
  constructor({ board, slid }) {
    const kept = readForTab("analysis")?.all;
    const text = boardText(board);
    this.#all =
      kept?.at(-1)?.board === text && kept.at(-1).slid === slid ? kept : [{ board: text, slid }];
  }

  /** @returns {Position} */
  get now() {
    const { board, slid } = this.#all[this.#all.length - 1];
    return { board: asBoard(board), slid };
  }

  get canStepBack() {
    return this.#all.length > 1;
  }

  /** @param {Board} board @param {{slid?: boolean, instead?: boolean}} [options] */
  add(board, { slid = false, instead = false } = {}) {
    const earlier = this.#all.slice(-MOST_KEPT, instead ? -1 : undefined);
    this.#keep([...earlier, { board: boardText(board), slid }]);
  }

  stepBack() {
    if (this.canStepBack) this.#keep(this.#all.slice(0, -1));
  }

  /** @param {{board: string, slid: boolean}[]} all */
  #keep(all) {
    this.#all = all;
    writeForTab("analysis", { all });
  }
}

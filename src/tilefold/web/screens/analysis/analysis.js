// The position on the analysis board, and the ways to change it.

import { boardText, emptyBoard, slide, topTile, withCell } from "../../core/board.js";
import { deal, STARTING_TILES } from "../../core/dealer.js";
import { autoGoal, makeRules, randomSeed, shapeOf } from "../../core/rules.js";
import { Listeners } from "../../services/listeners.js";
import { addressOf } from "../../services/navigation.js";
import { Positions } from "./positions.js";

/** @import {Board} from "../../core/board.js" */
/** @import {Rules} from "../../core/rules.js" */
/** @typedef {import("../../core/board.js").Slide & {before: Board}} Slid */

export class Analysis {
  /** Told of the slide, if the change was one. @type {Listeners<Slid | void>} */
  listeners = new Listeners();
  #firstRules;
  #positions;
  /** The cell of the tile that was just placed, which another tap changes. */
  #placed = -1;

  /** @param {Rules} rules @param {import("./positions.js").Position} first @param {boolean} editing */
  constructor(rules, first, editing) {
    this.#firstRules = rules;
    this.#positions = new Positions(first);
    this.isEditing = editing || !topTile(first.board);
  }

  get board() {
    return this.#positions.now.board;
  }

  /** A move has been made, and its new tile has yet to be placed. */
  get awaitsTile() {
    return this.#positions.now.slid;
  }

  get canStepBack() {
    return this.#positions.canStepBack;
  }

  /** They follow the board's shape. A goal that was chosen stays. */
  get rules() {
    const first = this.#firstRules;
    const { size, blocks } = this.board.shape;
    const goal = first.goal === autoGoal(shapeOf(first), first.dealer) ? "auto" : first.goal;
    return /** @type {Rules} */ (makeRules({ ...first, size, blocks, goal }));
  }

  get address() {
    const flags = { slid: this.awaitsTile ? 1 : undefined, edit: this.isEditing ? 1 : undefined };
    return addressOf("/analysis", { ...this.rules, board: boardText(this.board), ...flags });
  }

  /** @param {number} cell */
  canTap(cell) {
    const { shape, cells } = this.board;
    if (shape.blocks.includes(cell)) return false;
    return this.isEditing || (this.awaitsTile ? !cells[cell] : cell === this.#placed);
  }

  /** @param {Board} board */
  setBoard(board) {
    this.#positions.add(board);
    this.#tell();
  }

  clear() {
    this.setBoard(emptyBoard(this.board.shape));
  }

  /** @param {string} move @returns whether it was made */
  move(move) {
    const before = this.board;
    const result = slide(before, move);
    if (this.awaitsTile || this.isEditing || !result.paths.length) return false;
    this.#positions.add(result.board, { slid: true });
    this.#tell({ before, ...result });
    return true;
  }

  /** Places the new tile, a 2. Each further tap switches it between 2 and 4. @param {number} cell */
  placeTile(cell) {
    if (this.canTap(cell)) this.#place(cell, this.board.cells[cell] === 2 ? 4 : 2);
  }

  placeAtRandom() {
    const { cell, value } = deal(this.rules, this.board, STARTING_TILES, randomSeed());
    this.#place(cell, value);
  }

  stepBack() {
    this.#positions.stepBack();
    this.#tell();
  }

  toggleEditing() {
    this.isEditing = !this.isEditing;
    this.listeners.tell();
  }

  /** @param {number} cell @param {number} value */
  #place(cell, value) {
    this.#positions.add(withCell(this.board, cell, value), { instead: !this.awaitsTile });
    this.#placed = cell;
    this.listeners.tell();
  }

  /** After any change of the board but a new tile. @param {Slid} [slid] */
  #tell(slid) {
    this.#placed = -1;
    this.listeners.tell(slid);
  }
}

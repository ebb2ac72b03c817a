// One player's name, score and board.

import { legalMoves } from "../core/board.js";
import { h } from "../ui/controls.js";
import { t } from "../ui/messages.js";
import { LiveBoard } from "../ui/preview.js";

/** @import {Board} from "../core/board.js" */
/** @import {Step} from "../core/game.js" */
/** @import {PlayScreen} from "../ui/play-screen.js" */

export class Side {
  name = h("h3");
  #score;
  #note = h("span", { "aria-live": "polite" });
  #wins = h("span", { class: "tally" });
  #board;

  /** @param {PlayScreen} screen @param {string} prefix of its elements' ids */
  constructor(screen, prefix) {
    this.#board = new LiveBoard(screen.style);
    this.view = this.#board.view;
    this.view.element.id = `${prefix}board`;
    this.#score = h("span", { id: `${prefix}score` }, "0");
    const heading = h("div", { class: "who" }, this.#wins, this.name, this.#score);
    this.element = h("div", { class: "side" }, heading, this.#board.element);
    this.#board.element.append(h("div", { class: "stuck" }, this.#note));
  }

  /** @param {string} name */
  rename(name) {
    this.name.textContent = name;
    this.view.element.ariaLabel = name;
  }

  /** @param {Board} board @param {number} score */
  show(board, score) {
    this.#board.show(board);
    this.noteIfStuck(board);
    this.score = score;
  }

  /** @param {Step} step @param {number} score */
  play(step, score) {
    this.view.play(step);
    this.noteIfStuck(step.board);
    this.score = score;
  }

  /** @param {Board} board */
  noteIfStuck(board) {
    const stuck = board.cells.every(Boolean) && !legalMoves(board).length;
    this.#note.textContent = stuck ? t("hint.stuck") : "";
  }

  /** @param {string} text */
  set wins(text) {
    this.#wins.textContent = text;
  }

  /** @param {number} score */
  set score(score) {
    this.#score.textContent = String(score);
  }
}

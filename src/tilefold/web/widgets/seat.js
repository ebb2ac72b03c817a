// One player's name, score and board.

import { isStuck } from "../core/board.js";
import { t } from "../services/messages.js";
import { announceStep } from "./announcer.js";
import { LiveBoard } from "./board-box.js";
import { h, setText } from "./dom.js";
import { momentOf, playFeedback } from "./feedback.js";

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {import("../core/board.js").Board} board
 * @property {number} score
 * @property {number} wins
 */

export class SeatView {
  #name = h("h2");
  #score;
  #stuck = h("span", { class: "tag stuck", "aria-live": "polite" });
  #wins = h("span", { class: "tag tally" });

  /** @param {{name: string, here: boolean}} seat `here` if it is played on this device
   * @param {number} place @param {AbortSignal} signal */
  constructor({ name, here }, place, signal) {
    const prefix = place ? "rival-" : "";
    this.here = here;
    this.place = place;
    this.board = new LiveBoard(signal, { id: `${prefix}board`, "aria-label": name });
    this.#score = h("span", { id: `${prefix}score`, class: "points" });
    const who = h("div", { class: "who" }, this.#name, this.#score, this.#wins, this.#stuck);
    this.element = h("div", { class: "seat" }, who, this.board.element);
  }

  /** @param {Seat} seat @param {boolean} withWins */
  show({ name, board, score, wins }, withWins) {
    this.board.show(board);
    setText(this.#name, name);
    setText(this.#wins, withWins ? t("race.tally", { count: wins }) : "");
    this.#showScore(board, score);
  }

  /** @param {import("../services/pending-moves.js").MoveEvent} event */
  play(event) {
    const { view } = this.board;
    if (event.kind === "blocked") return view.nudge(event.move);
    const step = event.kind === "slid" ? event.slide : event.step;
    if (event.kind === "slid") view.slide(step);
    else if (event.kind === "dealt") view.deal(event.step);
    else view.play(event.step);
    this.#showScore(step.board, event.score);
    if (this.here && event.kind !== "dealt") playFeedback(...momentOf(step));
    if (this.here && !this.place && event.kind !== "slid") announceStep(event.step, event.score);
  }

  /** @param {import("../core/board.js").Board} board @param {number} score */
  #showScore(board, score) {
    setText(this.#score, score);
    setText(this.#stuck, isStuck(board) ? t("hint.stuck") : "");
  }
}

// The player's own board in a refereed game. A move slides at once; its tile comes from the server.
// Later moves are sent without waiting, so delay never limits how fast one can play.

import { slide } from "../core/board.js";

/** @import {Game} from "../core/game.js" */
/** @import {Side} from "../versus/side.js" */

// Below the server's burst, since all of them are sent again after a break.
const MAX_WAITING = 100;

export class OwnSide {
  /** Moves that the server has yet to acknowledge, oldest first. @type {string[]} */
  #waiting = [];
  #number = 0;

  /** @param {Side} side @param {Game} game @param {(number: number, move: string) => void} send */
  constructor(side, game, send) {
    this.side = side;
    this.game = game;
    this.send = send;
  }

  /** @param {string} move */
  move(move) {
    const waiting = this.#waiting;
    if (waiting.length >= MAX_WAITING) return;
    if (!waiting.length && !slide(this.game.board, move).paths.length) return;
    this.send(this.#number + waiting.push(move), move);
    if (waiting.length === 1) this.#slideAhead();
  }

  /** The move may have come from another tab. @param {{number: number, move: string, cell: number, value: number}} moved */
  confirm(moved) {
    const foreseen = this.#waiting.shift() === moved.move;
    const step = moved.value ? this.game.play(moved) : null;
    this.#number = moved.number;
    if (step && foreseen) this.side.view.deal(step);
    else if (step) this.side.view.play(step);
    else this.side.view.show(this.game.board);
    this.side.score = this.game.score;
    this.#slideAhead();
    return step;
  }

  /**
   * Takes the server's word for the whole game.
   * @param {Game} game @param {number} number @param {"keep" | "resend" | "drop"} waiting
   */
  resync(game, number, waiting) {
    this.#waiting = waiting === "drop" ? [] : this.#waiting.slice(number - this.#number);
    this.game = game;
    this.#number = number;
    this.side.show(game.board, game.score);
    this.#slideAhead();
    if (waiting !== "resend") return;
    for (const [index, move] of this.#waiting.entries()) this.send(number + 1 + index, move);
  }

  #slideAhead() {
    const before = this.game.board;
    const slid = this.#waiting.length ? slide(before, this.#waiting[0]) : null;
    if (!slid?.paths.length) return;
    this.side.view.slide({ before, ...slid });
    this.side.score = this.game.score + slid.gained;
  }
}

// The player's own moves in a refereed game. A move slides at once; its tile comes from the server.
// Later moves are sent without waiting, so delay never limits how fast one can play.

import { slide } from "../core/board.js";
import { withoutTimes } from "../core/game.js";
import { Stopwatch } from "./stopwatch.js";

/** @import {Game, Step} from "../core/game.js" */
/**
 * @typedef {{kind: "blocked", seat: number, move: string}
 *   | {kind: "slid", seat: number, score: number, slide: Pick<Step, "before" | "board" | "paths" | "merged">}
 *   | {kind: "dealt" | "moved", seat: number, score: number, step: Step}} MoveEvent
 *   A move is "moved", or else "slid" at once and "dealt" when its tile is known.
 */

// Fewer than the server's rate limit accepts at once.
const MAX_WAITING = 100;

export class PendingMoves {
  /** Moves that the server has yet to acknowledge, oldest first. @type {string[]} */
  #waiting = [];
  #number = 0;
  #stopwatch = new Stopwatch();
  /** The server keeps no times. These are the turns made here, by their moves and tiles. @type {Map<string, string[]>} */
  #timedTurns = new Map();

  /**
   * @param {Game} game @param {{tell: (event: MoveEvent) => void}} listeners
   * @param {(number: number, move: string) => void} send
   */
  constructor(game, listeners, send) {
    this.game = game;
    this.listeners = listeners;
    this.send = send;
  }

  /** @param {string} move */
  move(move) {
    const waiting = this.#waiting;
    if (waiting.length >= MAX_WAITING) return;
    if (!waiting.length && !slide(this.game.board, move).paths.length) {
      return this.listeners.tell({ kind: "blocked", seat: 0, move });
    }
    this.send(this.#number + waiting.push(move), move);
    if (waiting.length === 1) this.slideAhead();
  }

  /** The move may have come from another tab. @param {{number: number, move: string, cell: number, value: number}} moved */
  confirm(moved) {
    const kind = this.#waiting.shift() === moved.move ? "dealt" : "moved";
    const time = this.game.played ? this.#stopwatch.time : 0;
    const step = moved.value ? this.game.play({ ...moved, time }) : null;
    if (step) this.#stopwatch.set(0, true);
    const { board, score } = this.game;
    this.#number = moved.number;
    if (step) this.listeners.tell({ kind, seat: 0, step, score });
    // The slide that was shown early did not happen, so the board goes back to how it was.
    else if (kind === "moved")
      this.listeners.tell({
        kind: "slid",
        seat: 0,
        score,
        slide: { before: board, board, paths: [], merged: [] },
      });
    this.slideAhead();
  }

  /**
   * Replaces the whole game with the server's. Call `slideAhead` once it has been drawn.
   * @param {Game} game @param {number} number @param {boolean} answersFollow to the waiting moves
   */
  resync(game, number, answersFollow) {
    this.#waiting = answersFollow ? this.#waiting.slice(number - this.#number) : [];
    this.#timedTurns.set(withoutTimes(this.game.turns.join("")), this.game.turns);
    game.turns = [...(this.#timedTurns.get(game.turns.join("")) ?? game.turns)];
    this.game = game;
    this.#number = number;
  }

  slideAhead() {
    const before = this.game.board;
    const slid = this.#waiting.length ? slide(before, this.#waiting[0]) : null;
    if (!slid?.paths.length) return;
    const score = this.game.score + slid.gained;
    this.listeners.tell({ kind: "slid", seat: 0, score, slide: { before, ...slid } });
  }
}

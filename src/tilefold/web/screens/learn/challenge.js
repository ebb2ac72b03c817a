// A position with an aim, as far as it has been played: a puzzle, or a step of a lesson.
// Python has proved it, and the data holds the answer to every move, so nothing is searched here.

import { Game } from "../../core/game.js";
import { CLASSIC } from "../../core/rules.js";
import { Listeners } from "../../services/listeners.js";
import { boardOf, readTurn } from "./data.js";

/** @import {Step} from "../../core/game.js" */
/** @import {Answers, Position} from "./data.js" */
/**
 * A wrong move is not played. Its `steps` show how it fails, and it works `percentage` of the time.
 * @typedef {{kind: "position"} | {kind: "right" | "undo", step: Step}
 *   | {kind: "wrong", steps: Step[], percentage: number} | {kind: "hint" | "blocked", move: string}} Change
 */

export class Challenge {
  /** @type {Listeners<Change>} */
  listeners = new Listeners();
  /** The answers at the start and after each right move. @type {Answers[]} */
  #path;

  /** @param {Position} position */
  constructor(position) {
    this.position = position;
    this.game = new Game(CLASSIC, { board: boardOf(position) });
    this.#path = [position.answers];
  }

  get #answers() {
    return Object.entries(this.#path[this.game.played]);
  }

  get #rightAnswers() {
    const right = this.#answers.filter(([, after]) => !Array.isArray(after));
    return /** @type {[string, Answers][]} */ (right);
  }

  get isSolved() {
    return !this.#answers.length;
  }

  get movesLeft() {
    return this.position.aim.moves - this.game.played;
  }

  /** @param {{missed?: () => void, solved: () => void}} results a hint counts as a miss */
  onResult({ missed, solved }) {
    this.listeners.add(({ kind }) => {
      if (kind === "wrong" || kind === "hint") missed?.();
      else if (kind === "right" && this.isSolved) solved();
    });
  }

  /** @param {Position} position */
  start(position) {
    this.position = position;
    this.game = new Game(CLASSIC, { board: boardOf(position) });
    this.#path = [position.answers];
    this.listeners.tell({ kind: "position" });
  }

  /** @param {string} move */
  move(move) {
    const [turn, after] = this.#answers.find(([turn]) => readTurn(turn).move === move) ?? [];
    if (!turn || !after) return this.listeners.tell({ kind: "blocked", move });
    if (!Array.isArray(after)) {
      return this.listeners.tell({ kind: "right", step: this.#play(turn, after) });
    }
    const [percentage, ...following] = after;
    const game = this.game.copy();
    const steps = [turn, ...following].map((it) => /** @type {Step} */ (game.play(readTurn(it))));
    this.listeners.tell({ kind: "wrong", steps, percentage });
  }

  hint() {
    const moves = this.#rightAnswers.map(([turn]) => readTurn(turn).move);
    this.listeners.tell({ kind: "hint", move: moves.includes("down") ? "down" : moves[0] });
  }

  undo() {
    const step = !this.isSolved && this.game.undo();
    if (step) this.listeners.tell({ kind: "undo", step });
  }

  /** Goes to the end of a solution, for a position that has been solved before. */
  skipToEnd() {
    while (!this.isSolved) this.#play(...this.#rightAnswers[0]);
    this.listeners.tell({ kind: "position" });
  }

  /** @param {string} turn @param {Answers} after */
  #play(turn, after) {
    const step = /** @type {Step} */ (this.game.play(readTurn(turn)));
    this.#path[this.game.played] = after;
    return step;
  }
}

// A game that is being watched: where it stands, and the ways to step through it.
// A turn is a move or a power-up. The player steps through turns, but only moves have numbers.

import { timeOf, unpackTurn } from "../../core/game.js";
import { standingMoves } from "../../core/standing-moves.js";
import { Listeners } from "../../services/listeners.js";
import { Pace } from "../../services/pace.js";

/** @import {Game, Step} from "../../core/game.js" */
/** @typedef {{kind: "forward" | "back", step: Step} | {kind: "jump" | "pace", step?: undefined}} Change */

// At the real pace, a longer wait would look like a fault.
const LONGEST_GAP = 10_000;
const UNTIMED_GAP = 250;

export class Replay {
  /** @type {Listeners<Change>} */
  listeners = new Listeners();
  pace = new Pace(
    () => this.#stepForward(),
    () => {
      if (this.pace.running && this.isAtEnd) this.#seek(0);
      this.listeners.tell({ kind: "pace" });
    },
  );
  /** The clock's reading after each number of turns. */
  #times = [0];
  /** The turns played once each move is made. Null if every turn is a move. */
  #turnsByMove;

  /** @param {Game} original @param {number} played the turns to start after @param {AbortSignal} signal */
  constructor(original, played, signal) {
    this.original = original;
    this.game = original.copy();
    this.turnCount = original.played;
    this.moveCount = original.position.moves;
    this.#turnsByMove = original.rules.power_ups
      ? [0, ...standingMoves(original).map(({ index }) => index + 1)]
      : null;
    for (const [at, turn] of this.game.turns.entries()) {
      this.#times.push(this.#times[at] + timeOf([turn]));
    }
    this.game.seek(played);
    signal.addEventListener("abort", () => this.pace.stop());
  }

  get isAtEnd() {
    return this.game.played === this.turnCount;
  }

  get isTimed() {
    return this.#times[this.turnCount] > 0;
  }

  /** In milliseconds from the start. */
  get time() {
    return this.#times[this.game.played];
  }

  /** How long the next turn took, in milliseconds. */
  get realGap() {
    const { turns, played } = this.game;
    return Math.min(unpackTurn(turns[played] ?? "").time ?? UNTIMED_GAP, LONGEST_GAP);
  }

  /** The name of the power-up that led here; "" after a move. */
  get powerUpUsed() {
    const { turns, played } = this.game;
    const turn = played ? unpackTurn(turns[played - 1]) : null;
    return turn?.targets ? turn.move : "";
  }

  /** Where each top tile was made. One that was undone or removed counts where it was made last. */
  get topTiles() {
    const tops = this.original.tops.filter(({ turn }) => turn <= this.turnCount);
    const turns = new Map(tops.map(({ tile, turn }) => [tile, turn]));
    return [...turns].map(([tile, turn]) => {
      const move = this.#turnsByMove ? this.original.copy(turn).position.moves : turn;
      return { tile, turn, move };
    });
  }

  forward() {
    this.pace.stop();
    this.#stepForward();
  }

  back() {
    this.pace.stop();
    const step = this.game.stepBack();
    if (step) this.listeners.tell({ kind: "back", step });
  }

  /** @param {number} played */
  goToTurn(played) {
    this.pace.stop();
    this.#seek(played);
  }

  /** @param {number} move from 0 to `moveCount` */
  goToMove(move) {
    this.goToTurn(this.#turnsByMove?.[move] ?? move);
  }

  /** @returns whether more turns follow */
  #stepForward() {
    const step = this.game.redo();
    if (step) this.listeners.tell({ kind: "forward", step });
    return !this.isAtEnd;
  }

  /** @param {number} played */
  #seek(played) {
    this.game.seek(played);
    this.listeners.tell({ kind: "jump" });
  }
}

// A game's review, and the move of it that the player is looking at.

import { standingMoves } from "../../core/standing-moves.js";
import { Listeners } from "../../services/listeners.js";
import { momentsOf } from "./moments.js";

/** @import {Review} from "../../coach/review.js" */
/** @import {Game} from "../../core/game.js" */
/** @import {Refusal} from "../../core/refusal.js" */

export class GameReview {
  /** @type {Listeners<void>} */
  listeners = new Listeners();
  #moves;

  /**
   * @param {string} reference how an address names the game @param {Game} game
   * @param {{review: Review, refusal?: Refusal}} result as `reviewFor` gives it
   * @param {number} asked the move to begin with, if the game has it
   */
  constructor(reference, game, { review, refusal }, asked) {
    this.reference = reference;
    this.game = game;
    this.review = review;
    this.refusal = refusal;
    this.moments = momentsOf(review);
    this.#moves = standingMoves(game);
    // With ungraded moves at its end, the game's real turning point is not known.
    const first = refusal ? undefined : review.turning_points[0];
    /** Counted from 1; 0 for the game as a whole. */
    this.turn = review.moves[asked - 1] ? asked : (first?.turn ?? 0);
    /** The position before that move, and the move's verdict. */
    this.chosen = this.#moveAt(this.turn);
  }

  get previousMoment() {
    return this.moments.filter((turn) => turn < this.turn).at(-1);
  }

  get nextMoment() {
    return this.moments.find((turn) => turn > this.turn);
  }

  /** @param {number | undefined} turn */
  choose(turn) {
    if (!turn) return;
    this.turn = turn;
    this.chosen = this.#moveAt(turn);
    this.listeners.tell();
  }

  /** @param {number} turn */
  #moveAt(turn) {
    if (!turn) return null;
    const position = this.game.copy(this.#moves[turn - 1].index);
    return { position, verdict: this.review.moves[turn - 1] };
  }
}

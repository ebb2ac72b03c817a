// One of the player's own mistakes, put to them again.

import { Game } from "../../core/game.js";
import { Refusal } from "../../core/refusal.js";
import { randomSeed } from "../../core/rules.js";
import { askVerdicts } from "../../services/coach.js";
import { Listeners } from "../../services/listeners.js";
import { answerMistake } from "../../services/mistakes.js";
import { boardOf } from "./data.js";

/** @import {Mistake} from "../../services/storage/progress.js" */
/**
 * "right" is the best move, "sound" nearly as good, and "better" much better than the one played.
 * @typedef {{kind: "right" | "sound" | "better" | "wrong", step: import("../../core/game.js").Step}} Answer
 */

export class MistakeQuestion {
  /** Told of the answer, or of nothing if the player has asked to see it. @type {Listeners<Answer | void>} */
  listeners = new Listeners();
  isSolved = false;
  #better;

  /** @param {string} id @param {Mistake} mistake @param {string[]} better moves */
  constructor(id, mistake, better) {
    this.id = id;
    this.mistake = mistake;
    this.#better = better;
  }

  /** @param {string} move @returns whether anything slid */
  answer(move) {
    const { rules, sound } = this.mistake;
    const step = new Game(rules, { board: boardOf(this.mistake), seed: randomSeed() }).move(move);
    if (!step) return false;
    const lesser = this.#better.includes(move) ? "better" : "wrong";
    const kind = move === sound[0] ? "right" : sound.includes(move) ? "sound" : lesser;
    this.#store(kind !== "wrong");
    this.listeners.tell({ kind, step });
    return true;
  }

  reveal() {
    this.#store(false);
    this.listeners.tell();
  }

  /** @param {boolean} right */
  #store(right) {
    this.isSolved = right;
    this.mistake = answerMistake(this.id, right) ?? this.mistake;
  }
}

/** For a mistake that was stored without them. @param {Mistake} mistake @returns {Promise<string[]>} */
export async function betterMoves(mistake) {
  try {
    const verdicts = await askVerdicts({ board: boardOf(mistake), rules: mistake.rules });
    return verdicts.find(({ move }) => move === mistake.move)?.better ?? [];
  } catch (error) {
    // It can be solved without the coach.
    if (error instanceof Refusal) return [];
    throw error;
  }
}

// The try under way at a position that is practised, and how the earlier ones went.

import { topTile } from "../../core/board.js";
import { Game } from "../../core/game.js";
import { randomSeed } from "../../core/rules.js";
import { Listeners } from "../../services/listeners.js";
import { addProgress, loadProgress } from "../../services/storage/progress.js";
import { newId } from "../../services/storage/saved-game.js";
import { readForTab, writeForTab } from "../../services/storage/tab-storage.js";

export class PracticeTries {
  /** Told of the move, or of nothing if a new try has begun. @type {Listeners<import("../../core/game.js").Step | void>} */
  listeners = new Listeners();
  #drill;
  #id;

  /** @param {import("./drill.js").Drill} drill */
  constructor(drill) {
    this.#drill = drill;
    const kept = readForTab("practice");
    const resumed = kept?.drill === drill.id && Game.restore(kept.header, kept.turns);
    this.#id = resumed ? String(kept.id) : newId();
    this.game = resumed || this.#newGame();
  }

  get isMade() {
    const { goal, moves } = this.#drill.target;
    const { board, played, over } = this.game;
    return goal ? topTile(board) >= goal : played === moves && !over;
  }

  get isEnded() {
    return this.isMade || this.game.over;
  }

  /** Whether each try that has ended was made, oldest first. */
  results() {
    return Object.entries(loadProgress("practice").get(this.#drill.id)?.tries ?? {})
      .filter(([id]) => id !== this.#id || this.isEnded)
      .sort()
      .map(([, made]) => made);
  }

  /** @param {string} move @returns whether anything slid */
  move(move) {
    const { game } = this;
    const step = game.move(move);
    if (!step) return false;
    const drill = this.#drill.id;
    const saved = { drill, id: this.#id, header: game.header, turns: game.turns.join("") };
    writeForTab("practice", this.isEnded ? null : saved);
    // A try counts from its first move, so that leaving a bad one cannot improve the tally.
    if (game.played === 1 || this.isMade) {
      addProgress("practice", { [drill]: { tries: { [this.#id]: this.isMade }, at: Date.now() } });
    }
    this.listeners.tell(step);
    return true;
  }

  restart() {
    if (!this.game.played) return;
    [this.#id, this.game] = [newId(), this.#newGame()];
    writeForTab("practice", null);
    this.listeners.tell();
  }

  #newGame() {
    return new Game(this.#drill.rules, { board: this.#drill.board, seed: randomSeed() });
  }
}

// A run of puzzles. A reload neither ends it, nor changes its puzzle, nor takes a miss back.

import { Listeners } from "../../services/listeners.js";
import { readForTab, writeForTab } from "../../services/storage/tab-storage.js";
import { Challenge } from "./challenge.js";
import { byNearness, noteRun, noteTry } from "./difficulty.js";

/** @import {Puzzle} from "./data.js" */

// Each puzzle is one of the few nearest to its level. The 25th is among the hardest of all.
const [LEVEL_STEP, CHOICES] = [0.04, 20];

export class PuzzleRun {
  /** @type {Listeners<void>} */
  listeners = new Listeners();
  /** The ids of its puzzles so far. @type {string[]} */
  solved = [];
  isOver = false;
  #all;
  #upcoming;

  /** @param {Puzzle[]} all */
  constructor(all) {
    this.#all = all;
    const stored = readForTab("run");
    const waiting = Array.isArray(stored?.solved) && all.find(({ id }) => id === stored.next);
    if (waiting) this.solved = stored.solved;
    this.#upcoming = waiting || this.#pickNext();
    this.puzzle = this.#upcoming;
    this.challenge = new Challenge(this.puzzle);
    this.challenge.onResult({ missed: () => this.#miss(), solved: () => this.#succeed() });
  }

  /** To the next puzzle, or after a miss to a new run. */
  goOn() {
    if (this.isOver) {
      [this.solved, this.isOver] = [[], false];
      this.#upcoming = this.#pickNext();
    }
    this.puzzle = this.#upcoming;
    this.challenge.start(this.puzzle);
    this.listeners.tell();
  }

  #miss() {
    noteTry(this.puzzle.id, false);
    this.isOver = true;
    writeForTab("run", null);
    this.listeners.tell();
  }

  #succeed() {
    noteTry(this.puzzle.id, true);
    if (!this.isOver) {
      this.solved.push(this.puzzle.id);
      noteRun(this.solved.length);
      this.#upcoming = this.#pickNext();
    }
    this.listeners.tell();
  }

  /** Chooses a puzzle, and stores the run with it. @returns {Puzzle} */
  #pickNext() {
    const { solved } = this;
    const fresh = this.#all.filter(({ id }) => !solved.includes(id));
    const level = (solved.length + 0.5) * LEVEL_STEP;
    const nearest = byNearness(fresh.length ? fresh : this.#all, this.#all, level);
    const puzzle = nearest[Math.floor(Math.random() * Math.min(nearest.length, CHOICES))];
    writeForTab("run", { solved, next: puzzle.id });
    return puzzle;
  }
}

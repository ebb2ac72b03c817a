// Where the player is in a lesson.

import { Listeners } from "../../services/listeners.js";
import { addProgress, loadProgress } from "../../services/storage/progress.js";
import { Challenge } from "./challenge.js";

export class LessonSteps {
  /** Told when a step begins or is solved. @type {Listeners<void>} */
  listeners = new Listeners();

  /** @param {import("./data.js").Lesson} lesson @param {string | null} asked a step, from 1; by default, where the player stopped */
  constructor(lesson, asked) {
    const saved = loadProgress("lessons").get(lesson.id);
    const index = asked !== null ? Number(asked) - 1 : saved?.done ? 0 : saved?.steps;
    this.lesson = lesson;
    /** Counted from 1. */
    this.number = index && lesson.steps[index] ? index + 1 : 1;
    this.challenge = new Challenge(lesson.steps[this.number - 1]);
    this.challenge.onResult({
      solved: () => {
        addProgress("lessons", { [lesson.id]: { steps: this.number, done: this.isLast } });
        this.listeners.tell();
      },
    });
  }

  get isLast() {
    return this.number === this.lesson.steps.length;
  }

  next() {
    this.challenge.start(this.lesson.steps[this.number++]);
    this.listeners.tell();
  }
}

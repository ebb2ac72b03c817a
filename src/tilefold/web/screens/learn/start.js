// Where this player should begin: with the habit of their last games, or else the next lesson.

import { t } from "../../services/messages.js";
import { loadProgress } from "../../services/storage/progress.js";
import { h } from "../../widgets/dom.js";
import { EXERCISES, habitLinks } from "../../widgets/habit-links.js";
import { note } from "../../widgets/layout.js";
import { boardOf, inLanguage } from "./data.js";
import { numberPicture } from "./numbers.js";

/** @import {Lesson} from "./data.js" */

const RULES_LESSON = "merge";

/** The first that is not done. Whoever has finished a game knows how tiles merge. @param {Lesson[]} lessons */
export function nextLesson(lessons) {
  const progress = loadProgress("lessons");
  const hasPlayed = [...loadProgress("reviews").values()].some(({ habits }) => habits);
  return lessons.find(({ id }) => !progress.get(id)?.done && !(hasPlayed && id === RULES_LESSON));
}

/** @param {Lesson[]} lessons @param {string} kind of habit */
export const lessonFor = (lessons, kind) =>
  lessons.find(({ id }) => id === EXERCISES.get(kind)?.lesson);

/**
 * @param {import("../../coach/habits.js").Habit & {of: number}} habit
 * @param {Lesson} lesson its own @param {boolean} isDone whether that has been taken
 */
export function habitCard({ kind, count, games, of }, lesson, isDone) {
  const values = { what: t(`habit.${kind}`), count, games, of };
  const links = habitLinks(kind);
  links.children[isDone ? 1 : 0].classList.add("primary");
  return h(
    "div",
    { id: "habit", class: "card coach feature" },
    numberPicture(boardOf(lesson.practice)),
    h(
      "span",
      {},
      h("small", {}, t("start.forYou")),
      h("b", {}, inLanguage(lesson.title)),
      note(t(of > 1 ? "habit.lately" : "start.lastGame", values)),
    ),
    links,
  );
}

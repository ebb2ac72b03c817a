// Where this player should begin: with the habit of their last games, or else the next lesson.

import { sentences, t } from "../../services/messages.js";
import { loadProgress } from "../../services/storage/progress.js";
import { h } from "../../widgets/dom.js";
import { EXERCISES, habitLinks } from "../../widgets/habit-links.js";
import { note } from "../../widgets/layout.js";
import { boardOf, lessonText } from "./data.js";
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
  const often = of > 1 ? t("habit.lately", { games, count: of }) : t("start.lastGame", { count });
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
      h("b", {}, lessonText(lesson, "title")),
      note(sentences(t(`habit.${kind}`), often)),
    ),
    links,
  );
}

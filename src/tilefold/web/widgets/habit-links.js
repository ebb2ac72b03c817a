// Where to work on a habit: its lesson, and five puzzles.

import { t } from "../services/messages.js";
import { buttonRow, linkButton } from "./buttons.js";

/** For each of the coach's habits. @type {Map<string, {lesson: string, theme: string}>} */
export const EXERCISES = new Map([
  ["corner", { lesson: "corner", theme: "hold" }],
  ["stray", { lesson: "recover", theme: "corner" }],
  ["exposed", { lesson: "avoid", theme: "hold" }],
  ["unlock", { lesson: "lock", theme: "lock" }],
  ["stuck", { lesson: "trouble", theme: "survive" }],
  ["merge", { lesson: "chain", theme: "make" }],
  ["room", { lesson: "trouble", theme: "room" }],
  ["order", { lesson: "chain", theme: "make" }],
]);

/** @param {string} kind one of `HABITS` */
export const habitLinks = (kind) =>
  buttonRow(
    linkButton(t("habitLinks.lesson"), `#/learn/lessons/${EXERCISES.get(kind)?.lesson}`),
    linkButton(t("habitLinks.puzzles"), `#/learn/habits/${kind}`),
  );

// Learn: the overview, and the places under it.

import { Refusal } from "../../core/refusal.js";
import { habitView } from "./habit-puzzles.js";
import { lessonView } from "./lesson.js";
import { mistakesView } from "./mistakes.js";
import { overview } from "./overview.js";
import { practiceView } from "./practice.js";
import { dailyView, puzzleView } from "./puzzle.js";
import { runView } from "./run.js";
import { themeView } from "./theme.js";

/** @typedef {{id: string, query: URLSearchParams, signal: AbortSignal}} Place */

/** @type {[RegExp, (place: Place) => HTMLElement | Promise<HTMLElement>][]} */
const VIEWS = [
  [/^(?:|lessons|puzzles|themes)$/, overview],
  [/^lessons\/(.+)$/, lessonView],
  [/^themes\/(.+)$/, themeView],
  [/^puzzles\/(.+)$/, puzzleView],
  [/^habits\/(.+)$/, habitView],
  [/^daily$/, dailyView],
  [/^run$/, runView],
  [/^mistakes$/, mistakesView],
  [/^practice$/, practiceView],
];

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { parts: [path = ""], query }, signal) {
  const [pattern, view] = VIEWS.find(([pattern]) => pattern.test(path)) ?? [];
  if (!pattern || !view) throw new Refusal("learn.missing");
  const element = await view({ id: pattern.exec(path)?.[1] ?? "", query, signal });
  if (!signal.aborted) root.append(element);
}

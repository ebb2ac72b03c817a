// The puzzle of the day.

import { locale, t } from "../../services/messages.js";
import { countToday } from "../../services/streak.js";
import { setText } from "../../widgets/dom.js";
import { headingWithLead } from "../../widgets/layout.js";
import { HOME } from "./addresses.js";
import { inTheme, isSolvedToday, loadPuzzles, puzzleOfTheDay, unsolved } from "./data.js";
import { nextForPlayer } from "./difficulty.js";
import { onwardTo, puzzleView } from "./puzzle-view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} _ @param {AbortSignal} signal */
export async function mount(root, _, signal) {
  const puzzles = await loadPuzzles();
  signal.throwIfAborted();
  const puzzle = puzzleOfTheDay(puzzles);
  const header = headingWithLead(t("puzzle.daily"), HOME);
  setText(header.lead, new Date().toLocaleDateString(locale, { dateStyle: "full" }));
  const next = () => nextForPlayer(unsolved(inTheme(puzzles, puzzle.aim.kind)), puzzles);
  const onward = () => ({
    ...onwardTo(t("puzzle.more"), next()),
    closingText: t("puzzle.tomorrow"),
  });
  const onSolved = () => countToday({ puzzle: true });
  const isSolved = isSolvedToday(puzzle);
  // It may have been solved from its theme's list.
  if (isSolved) onSolved();
  root.append(puzzleView(puzzle, header, { onward, onSolved, isSolved }, signal));
}

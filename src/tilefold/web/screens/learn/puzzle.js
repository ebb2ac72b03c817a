// One puzzle, by its address.

import { Refusal } from "../../core/refusal.js";
import { t } from "../../services/messages.js";
import { setText } from "../../widgets/dom.js";
import { headingWithLead } from "../../widgets/layout.js";
import { themeAddress } from "./addresses.js";
import { inTheme, loadPuzzles, unsolved } from "./data.js";
import { nextForPlayer } from "./difficulty.js";
import { onwardTo, puzzleView } from "./puzzle-view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { parts: [id] }, signal) {
  const puzzles = await loadPuzzles();
  signal.throwIfAborted();
  const puzzle = puzzles.find((it) => it.id === id);
  if (!puzzle) throw new Refusal("learn.missing");
  const { kind } = puzzle.aim;
  const theme = inTheme(puzzles, kind);
  const index = theme.indexOf(puzzle);
  const header = headingWithLead(t(`puzzles.${kind}`), themeAddress(kind));
  setText(header.lead, t("puzzle.place", { number: index + 1, count: theme.length }));
  const next = () => nextForPlayer(unsolved(theme), puzzles);
  root.append(
    puzzleView(puzzle, header, { onward: () => onwardTo(t("puzzle.next"), next()) }, signal),
  );
}

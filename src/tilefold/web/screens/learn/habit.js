// Five puzzles for a habit, one after another. The address keeps which five, for a reload.

import { Refusal } from "../../core/refusal.js";
import { t } from "../../services/messages.js";
import { addressOf, rememberAddress } from "../../services/navigation.js";
import { loadProgress } from "../../services/storage/progress.js";
import { setText } from "../../widgets/dom.js";
import { EXERCISES } from "../../widgets/habit-links.js";
import { headingWithLead } from "../../widgets/layout.js";
import { HOME } from "./addresses.js";
import { inTheme, loadPuzzles } from "./data.js";
import { puzzleView } from "./puzzle-view.js";

const COUNT = 5;

/** The easiest that are unsolved, and then those solved longest ago. @param {import("./data.js").Puzzle[]} puzzles */
function choose(puzzles) {
  const progress = loadProgress("puzzles");
  const solved = (/** @type {{id: string}} */ { id }) => progress.get(id)?.solved ?? 0;
  return [...puzzles].sort((a, b) => solved(a) - solved(b)).slice(0, COUNT);
}

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { parts: [kind], query }, signal) {
  const theme = EXERCISES.get(kind)?.theme ?? "";
  const all = inTheme(await loadPuzzles(), theme);
  signal.throwIfAborted();
  const ids = query.get("puzzles")?.split(",");
  const puzzles = ids?.flatMap((id) => all.find((it) => it.id === id) ?? []) ?? choose(all);
  const step = Number(query.get("step") ?? 1);
  if (!puzzles[step - 1]) throw new Refusal("learn.missing");
  const address = (/** @type {number} */ step) =>
    addressOf(`/learn/habits/${kind}`, { puzzles: puzzles.map(({ id }) => id), step });
  rememberAddress(address(step));

  const header = headingWithLead(t(`puzzles.${theme}`), HOME);
  setText(header.lead, t("puzzle.place", { number: step, count: puzzles.length }));
  const onward = () =>
    step < puzzles.length
      ? { text: t("puzzle.next"), address: address(step + 1) }
      : { text: t("lesson.play"), address: "#/", closingText: t("puzzle.setDone") };
  root.append(puzzleView(puzzles[step - 1], header, { onward }, signal));
}

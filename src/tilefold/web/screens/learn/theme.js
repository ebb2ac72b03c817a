// A theme's puzzles, from the shortest to the longest, and which of them are solved.

import { Refusal } from "../../core/refusal.js";
import { t } from "../../services/messages.js";
import { loadProgress } from "../../services/storage/progress.js";
import { linkButton, PRIMARY } from "../../widgets/buttons.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { column, headingWithLead, note } from "../../widgets/layout.js";
import { followProgress } from "../../widgets/redraw.js";
import { HOME, puzzleAddress } from "./addresses.js";
import { inTheme, loadPuzzles, unsolved } from "./data.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { parts: [id] }, signal) {
  const puzzles = inTheme(await loadPuzzles(), id);
  signal.throwIfAborted();
  if (!puzzles.length) throw new Refusal("learn.missing");
  const header = headingWithLead(t(`puzzles.${id}`), HOME);
  const onward = linkButton("", "", PRIMARY);
  const links = puzzles.map((puzzle, at) => h("a", { href: puzzleAddress(puzzle) }, `${at + 1}`));
  const groups = [...new Set(puzzles.map(({ aim }) => aim.moves))].flatMap((moves) => [
    h("h2", {}, t("games.moves", { count: moves })),
    h(
      "ol",
      { class: "puzzle-grid" },
      ...links.filter((_, at) => puzzles[at].aim.moves === moves).map((link) => h("li", {}, link)),
    ),
  ]);

  function show() {
    const progress = loadProgress("puzzles");
    const open = unsolved(puzzles);
    const solved = puzzles.length - open.length;
    setText(header.lead, t("puzzle.count", { solved, count: puzzles.length }));
    for (const [at, link] of links.entries()) {
      const entry = progress.get(puzzles[at].id);
      const state = !entry?.solved ? "open" : entry.clean ? "clean" : "solved";
      link.className = state;
      link.ariaLabel = t(`puzzle.label.${state}`, { number: at + 1 });
    }
    setShown(onward, open.length);
    if (!open.length) return;
    onward.href = puzzleAddress(open[0]);
    setText(onward, t("puzzle.start", { number: puzzles.indexOf(open[0]) + 1 }));
  }

  followProgress(show, signal);
  const about = [note(t(`puzzles.${id}.help`)), onward];
  root.append(column("learn", header, ...about, ...groups, note(t("puzzle.proved"))));
}

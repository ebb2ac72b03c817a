// The puzzle run: puzzles get harder until the first miss.

import { sentences, t } from "../../services/messages.js";
import { announce } from "../../widgets/announcer.js";
import { button, buttonRow, PRIMARY } from "../../widgets/buttons.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { boardAndPanel, headingWithLead, note } from "../../widgets/layout.js";
import { HOME } from "./addresses.js";
import { aimText } from "./aim-text.js";
import { challengeView } from "./challenge-view.js";
import { loadPuzzles } from "./data.js";
import { puzzleSkill } from "./difficulty.js";
import { PuzzleRun } from "./puzzle-run.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} _ @param {AbortSignal} signal */
export async function mount(root, _, signal) {
  const all = await loadPuzzles();
  signal.throwIfAborted();
  const run = new PuzzleRun(all);
  const { challenge } = run;

  const header = headingWithLead(t("run"), HOME);
  const help = note();
  const result = h("p", { class: "sentence", role: "status" });
  const onward = button("", goOn, { ...PRIMARY, id: "next" });
  const play = challengeView(challenge, { onward }, signal);

  function goOn() {
    run.goOn();
    announce(aimText(run.puzzle));
  }

  function show() {
    const { puzzle, solved, isOver } = run;
    const values = { count: solved.length, best: puzzleSkill().bestRun };
    setText(header.lead, t("run.place", values));
    setText(
      help,
      sentences(t(`puzzles.${puzzle.aim.kind}.help`), !solved.length && t("run.pitch")),
    );
    setText(result, isOver ? t("run.over", values) : challenge.isSolved ? t("puzzle.solved") : "");
    setText(onward, t(isOver ? "run.again" : "puzzle.next"));
    setShown(onward, isOver || challenge.isSolved);
    setShown(help, !isOver && !challenge.isSolved);
    if (challenge.isSolved) onward.focus();
  }

  run.listeners.add(show, signal);
  announce(aimText(run.puzzle));
  show();
  const words = [play.aim, help, result, ...play.feedback, buttonRow(onward)];
  const element = boardAndPanel(
    "learn puzzle",
    header,
    play.board.element,
    play.pad,
    h("div", { class: "card coach" }, ...words),
  );
  root.append(element);
}

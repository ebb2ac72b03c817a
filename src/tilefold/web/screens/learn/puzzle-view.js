// A single puzzle: what the screens for a puzzle, a habit and the day share.

import { home, linkWarning } from "../../services/files/links.js";
import { sentences, t } from "../../services/messages.js";
import { redirect } from "../../services/navigation.js";
import { announce } from "../../widgets/announcer.js";
import { button, buttonRow, PRIMARY, QUIET } from "../../widgets/buttons.js";
import { throwConfetti } from "../../widgets/confetti.js";
import { copyOrShow } from "../../widgets/copy.js";
import { fill, h, setShown, setText } from "../../widgets/dom.js";
import { boardAndPanel, note } from "../../widgets/layout.js";
import { tick } from "../../widgets/tick.js";
import { HOME, puzzleAddress } from "./addresses.js";
import { aimText } from "./aim-text.js";
import { Challenge } from "./challenge.js";
import { challengeView } from "./challenge-view.js";
import { noteTry } from "./difficulty.js";

/** @import {Puzzle} from "./data.js" */
/**
 * @typedef {object} Onward where a solved puzzle leads
 * @property {string} text
 * @property {string} address
 * @property {string} [closingText] if the puzzle completes something, which is then celebrated
 */

/** @param {string} text @param {Puzzle | undefined} next @returns {Onward} */
export const onwardTo = (text, next) =>
  next
    ? { text, address: puzzleAddress(next) }
    : { text: t("learn.home"), address: HOME, closingText: t("puzzle.themeDone") };

/**
 * @param {Puzzle} puzzle @param {HTMLElement} header
 * @param {{onward: () => Onward, onSolved?: () => void, isSolved?: boolean}} options @param {AbortSignal} signal
 */
export function puzzleView(puzzle, header, options, signal) {
  const { id, aim } = puzzle;
  const result = h("p", { class: "sentence", role: "status" });
  const explanation = note(t(`puzzles.${aim.kind}.help`));
  const onward = button("", () => redirect(options.onward().address), { ...PRIMARY, id: "next" });
  const again = button(t("puzzle.again"), restart);
  const challenge = new Challenge(puzzle);
  const play = challengeView(challenge, { onward }, signal);
  challenge.onResult({ missed: () => noteTry(id, false), solved });

  function solved() {
    const clean = noteTry(id, true);
    options.onSolved?.();
    showResult(t(clean ? "puzzle.clean" : "puzzle.solved"));
    onward.focus();
    if (options.onward().closingText) throwConfetti(play.board.frame);
  }

  /** @param {string} praise */
  function showResult(praise) {
    const { text, closingText = "" } = options.onward();
    fill(result, tick(), h("span", {}, sentences(praise, closingText)));
    setText(onward, text);
    show();
  }

  function show() {
    for (const part of [onward, again]) setShown(part, challenge.isSolved);
    setShown(explanation, !challenge.isSolved);
  }

  function restart() {
    challenge.start(puzzle);
    fill(result);
    show();
  }

  const copyLink = () => copyOrShow(home() + puzzleAddress(puzzle), play.status, linkWarning());

  if (options.isSolved) {
    challenge.skipToEnd();
    showResult(t("puzzle.today"));
  } else show();
  announce(sentences(aimText(puzzle), result.textContent ?? ""));
  const share = button(t("copyLink"), copyLink, { ...QUIET, icon: "link" });
  return boardAndPanel(
    "learn puzzle",
    header,
    play.board.element,
    play.pad,
    h(
      "div",
      { class: "card coach" },
      play.aim,
      explanation,
      result,
      ...play.feedback,
      buttonRow(onward, again, ...play.hintAndUndo, share),
    ),
  );
}

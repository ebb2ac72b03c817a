// One puzzle, by its address or as the puzzle of the day.

import { Refusal } from "../../core/refusal.js";
import { home, linkWarning } from "../../services/files/links.js";
import { locale, sentences, t } from "../../services/messages.js";
import { redirect } from "../../services/navigation.js";
import { countToday } from "../../services/streak.js";
import { announce } from "../../widgets/announcer.js";
import { button, buttonRow, PRIMARY, QUIET } from "../../widgets/buttons.js";
import { throwConfetti } from "../../widgets/confetti.js";
import { copyOrShow } from "../../widgets/copy.js";
import { fill, h, setShown, setText } from "../../widgets/dom.js";
import { boardAndPanel, headingWithLead, note } from "../../widgets/layout.js";
import { HOME, puzzleAddress, themeAddress } from "./addresses.js";
import { aimText } from "./aim-text.js";
import { challenge } from "./challenge.js";
import { inTheme, isSolvedToday, loadPuzzles, puzzleOfTheDay, unsolved } from "./data.js";
import { nextForPlayer, noteTry } from "./difficulty.js";
import { tick } from "./marks.js";

/** @import {Puzzle} from "./data.js" */
/**
 * @typedef {object} Onward where a solved puzzle leads
 * @property {string} text
 * @property {string} address
 * @property {string} [lastWords] if the puzzle completes something, which is then celebrated
 */

/** @param {string} text @param {Puzzle | undefined} next @returns {Onward} */
const onTo = (text, next) =>
  next
    ? { text, address: puzzleAddress(next) }
    : { text: t("learn.home"), address: HOME, lastWords: t("puzzle.themeDone") };

/** @param {import("./screen.js").Place} place */
export async function puzzleView({ id, signal }) {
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
  return puzzleScreen(puzzle, header, { onward: () => onTo(t("puzzle.next"), next()) }, signal);
}

/** @param {import("./screen.js").Place} place */
export async function dailyView({ signal }) {
  const puzzles = await loadPuzzles();
  signal.throwIfAborted();
  const puzzle = puzzleOfTheDay(puzzles);
  const header = headingWithLead(t("puzzle.daily"), HOME);
  setText(header.lead, new Date().toLocaleDateString(locale, { dateStyle: "full" }));
  const next = () => nextForPlayer(unsolved(inTheme(puzzles, puzzle.aim.kind)), puzzles);
  const onward = () => ({ ...onTo(t("puzzle.more"), next()), lastWords: t("puzzle.tomorrow") });
  const onSolved = () => countToday({ puzzle: true });
  const isSolved = isSolvedToday(puzzle);
  // It may have been met among its theme's.
  if (isSolved) onSolved();
  return puzzleScreen(puzzle, header, { onward, onSolved, isSolved }, signal);
}

/**
 * @param {Puzzle} puzzle @param {HTMLElement} header
 * @param {{onward: () => Onward, onSolved?: () => void, isSolved?: boolean}} options @param {AbortSignal} signal
 */
export function puzzleScreen(puzzle, header, options, signal) {
  const { id, aim } = puzzle;
  const result = h("p", { class: "sentence", role: "status" });
  const explanation = note(t(`puzzles.${aim.kind}.help`));
  const onward = button("", () => redirect(options.onward().address), { ...PRIMARY, id: "next" });
  const again = button(t("puzzle.again"), restart);
  const play = challenge(puzzle, { missed, solved, afterwards: () => onward.focus() }, signal);

  function missed() {
    noteTry(id, false);
  }

  function solved() {
    const clean = noteTry(id, true);
    options.onSolved?.();
    showResult(t(clean ? "puzzle.clean" : "puzzle.solved"));
    onward.focus();
    if (options.onward().lastWords) throwConfetti(play.board.frame);
  }

  /** @param {string} praise */
  function showResult(praise) {
    const { text, lastWords = "" } = options.onward();
    fill(result, tick(), h("span", {}, sentences(praise, lastWords)));
    setText(onward, text);
    show();
  }

  function show() {
    for (const part of [onward, again]) setShown(part, play.isSolved());
    setShown(explanation, !play.isSolved());
  }

  function restart() {
    play.start(puzzle);
    fill(result);
    show();
  }

  const copyLink = () => copyOrShow(home() + puzzleAddress(puzzle), play.status, linkWarning());

  if (options.isSolved) {
    play.skipToEnd();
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
      buttonRow(onward, again, ...play.helpers, share),
    ),
  );
}

// The puzzle run: puzzles get harder until the first miss.

import { sentences, t } from "../../services/messages.js";
import { readForTab, writeForTab } from "../../services/storage/tab-storage.js";
import { announce } from "../../widgets/announcer.js";
import { button, buttonRow, PRIMARY } from "../../widgets/buttons.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { boardAndPanel, headingWithLead, note } from "../../widgets/layout.js";
import { HOME } from "./addresses.js";
import { aimText } from "./aim-text.js";
import { challenge } from "./challenge.js";
import { loadPuzzles } from "./data.js";
import { byNearness, noteRun, noteTry, puzzleSkill } from "./difficulty.js";

/** @import {Puzzle} from "./data.js" */

// Each puzzle is one of the few nearest to its level. The 25th is among the hardest of all.
const [LEVEL_STEP, CHOICES] = [0.04, 20];

/** The next of a run. @param {Puzzle[]} all @param {string[]} solved its puzzles so far */
function draw(all, solved) {
  const fresh = all.filter(({ id }) => !solved.includes(id));
  const level = (solved.length + 0.5) * LEVEL_STEP;
  const choices = byNearness(fresh.length ? fresh : all, all, level).slice(0, CHOICES);
  return choices[Math.floor(Math.random() * choices.length)];
}

/** @param {import("./screen.js").Place} place */
export async function runView({ signal }) {
  const all = await loadPuzzles();
  signal.throwIfAborted();
  // A reload neither ends a run, nor changes its puzzle, nor takes a miss back.
  const stored = readForTab("run");
  const waiting = Array.isArray(stored?.solved) && all.find(({ id }) => id === stored.next);
  /** @type {string[]} */
  let solved = waiting ? stored.solved : [];
  let puzzle = waiting || draw(all, solved);
  let upcoming = puzzle;
  let isOver = false;

  const header = headingWithLead(t("run"), HOME);
  const help = note();
  const result = h("p", { class: "sentence", role: "status" });
  const onward = button("", goOn, { ...PRIMARY, id: "next" });
  const host = { missed, solved: succeeded, afterwards: () => onward.focus() };
  const play = challenge(puzzle, host, signal);

  function missed() {
    noteTry(puzzle.id, false);
    isOver = true;
    writeForTab("run", null);
    show();
  }

  function succeeded() {
    noteTry(puzzle.id, true);
    if (!isOver) {
      solved.push(puzzle.id);
      noteRun(solved.length);
      drawNext();
    }
    show();
    onward.focus();
  }

  function drawNext() {
    upcoming = draw(all, solved);
    writeForTab("run", { solved, next: upcoming.id });
  }

  function goOn() {
    if (isOver) {
      [solved, isOver] = [[], false];
      drawNext();
    }
    puzzle = upcoming;
    play.start(puzzle);
    announce(aimText(puzzle));
    show();
  }

  function show() {
    const values = { count: solved.length, best: puzzleSkill().bestRun };
    setText(header.lead, t("run.place", values));
    setText(
      help,
      sentences(t(`puzzles.${puzzle.aim.kind}.help`), !solved.length && t("run.pitch")),
    );
    setText(result, isOver ? t("run.over", values) : play.isSolved() ? t("puzzle.solved") : "");
    setText(onward, t(isOver ? "run.again" : "puzzle.next"));
    setShown(onward, isOver || play.isSolved());
    setShown(help, !isOver && !play.isSolved());
  }

  writeForTab("run", { solved, next: puzzle.id });
  announce(aimText(puzzle));
  show();
  const words = [play.aim, help, result, ...play.feedback, buttonRow(onward)];
  return boardAndPanel(
    "learn puzzle",
    header,
    play.board.element,
    play.pad,
    h("div", { class: "card coach" }, ...words),
  );
}

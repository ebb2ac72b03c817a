// One position, played again and again with fresh tiles. It touches no game and no best score.

import { t } from "../../services/messages.js";
import { redirect, rememberAddress } from "../../services/navigation.js";
import { practiceAddress } from "../../services/practice-address.js";
import { announce } from "../../widgets/announcer.js";
import { LiveBoard } from "../../widgets/board-box.js";
import { button, buttonRow } from "../../widgets/buttons.js";
import { field, select } from "../../widgets/controls.js";
import { directionButtons } from "../../widgets/direction-buttons.js";
import { fill, h, setEnabled, setText } from "../../widgets/dom.js";
import { playFeedback } from "../../widgets/feedback.js";
import { listenForMoves } from "../../widgets/input.js";
import { boardAndPanel, card, headingWithLead, note } from "../../widgets/layout.js";
import { followProgress } from "../../widgets/redraw.js";
import { tick } from "../../widgets/tick.js";
import { HOME } from "./addresses.js";
import { readDrill, tallyText, targetsFor, targetText } from "./drill.js";
import { playStep, refuseMove } from "./on-board.js";
import { PracticeTries } from "./practice-tries.js";

const TRIES_SHOWN = 20;

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export function mount(root, { query }, signal) {
  const drill = readDrill(query);
  const { board: start, rules, target, address } = drill;
  const tries = new PracticeTries(drill);

  const header = headingWithLead(t("practice"), HOME);
  const board = new LiveBoard(signal);
  const pad = directionButtons(move);
  const count = h("span", { class: "note" });
  const result = h("p", { class: "sentence", role: "status" });
  const again = button("", () => tries.restart(), { id: "next" });
  const tally = h("h2", { id: "tally" });
  const marks = h("span", { class: "dots tries", "aria-hidden": "true" });
  const targets = new Map(
    [...targetsFor(start), target].map((it) => [practiceAddress(start, rules, it), targetText(it)]),
  );
  const choice = select(redirect);

  /** @param {string} name */
  function move(name) {
    if (tries.isEnded) again.focus();
    else if (!tries.move(name)) refuseMove(board, name);
  }

  /** @param {import("../../core/game.js").Step | void} step */
  function showChange(step) {
    if (step) playStep(board, step);
    else {
      board.show(start);
      announce(t("practice.fresh"));
    }
    show();
    if (!step || tries.isEnded) showTally();
    if (!tries.isEnded) return;
    playFeedback(tries.isMade ? "win" : "loss");
    again.focus();
  }

  function show() {
    const { game, isMade, isEnded } = tries;
    const { played } = game;
    const moves = t("games.moves", { count: played });
    setText(count, target.moves ? `${played} / ${target.moves}` : moves);
    const outcome = isEnded && t(isMade ? "practice.made" : "practice.lost", { count: played });
    fill(result, isMade && tick(), outcome && h("span", {}, outcome));
    setText(again, t(isEnded || !played ? "practice.again" : "practice.giveUp"));
    setEnabled(again, played);
    again.classList.toggle("primary", isEnded);
    board.element.classList.toggle("solved", isMade);
  }

  function showTally() {
    const results = tries.results();
    setText(tally, tallyText(results));
    fill(marks, ...results.slice(-TRIES_SHOWN).map((made) => h("i", { class: made && "on" })));
  }

  rememberAddress(address);
  setText(header.lead, t("practice.lead"));
  board.show(tries.game.board);
  pad.show(start.shape);
  choice.show([...targets], address);
  show();
  tries.listeners.add(showChange, signal);
  followProgress(showTally, signal);
  listenForMoves(board.element, { shape: () => start.shape, move }, signal);
  const element = boardAndPanel(
    "learn practice",
    header,
    board.element,
    pad,
    h(
      "div",
      { class: "card coach" },
      h("div", { class: "aim" }, h("h2", { id: "aim" }, targetText(target)), count),
      result,
      buttonRow(again),
    ),
    card(tally, marks, field(t("practice.aim"), choice), note(t("practice.counts"))),
  );
  root.append(element);
}

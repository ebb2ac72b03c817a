// One position, played again and again with fresh tiles. It touches no game and no best score.

import { topTile } from "../../core/board.js";
import { Game } from "../../core/game.js";
import { randomSeed } from "../../core/rules.js";
import { t } from "../../services/messages.js";
import { redirect, rememberAddress } from "../../services/navigation.js";
import { practiceAddress } from "../../services/practice-address.js";
import { addProgress, loadProgress } from "../../services/storage/progress.js";
import { newId } from "../../services/storage/saved-game.js";
import { readForTab, writeForTab } from "../../services/storage/tab-storage.js";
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
import { HOME } from "./addresses.js";
import { readDrill, tallyText, targetsFor, targetText } from "./drill.js";
import { tick } from "./marks.js";
import { playStep, refuseMove } from "./on-board.js";

const TRIES_SHOWN = 20;

/** @param {import("./screen.js").Place} place */
export function practiceView({ query, signal }) {
  const { board: start, rules, target, address, id } = readDrill(query);
  const fresh = () => ({
    id: newId(),
    game: new Game(rules, { board: start, seed: randomSeed() }),
  });
  const kept = readForTab("practice");
  const resumed = kept?.drill === id && Game.restore(kept.header, kept.turns);
  let attempt = resumed ? { id: String(kept.id), game: resumed } : fresh();

  const isMade = () =>
    target.goal
      ? topTile(attempt.game.board) >= target.goal
      : attempt.game.played === target.moves && !attempt.game.over;
  const isEnded = () => isMade() || attempt.game.over;

  const header = headingWithLead(t("practice"), HOME);
  const board = new LiveBoard(signal);
  const pad = directionButtons(move);
  const count = h("span", { class: "note" });
  const result = h("p", { class: "sentence", role: "status" });
  const again = button("", restart, { id: "next" });
  const tally = h("h2", { id: "tally" });
  const marks = h("span", { class: "dots tries", "aria-hidden": "true" });
  const targets = new Map(
    [...targetsFor(start), target].map((it) => [practiceAddress(start, rules, it), targetText(it)]),
  );
  const choice = select(redirect);

  /** @param {string} name */
  function move(name) {
    if (isEnded()) return again.focus();
    const { game } = attempt;
    const step = game.move(name);
    if (!step) return refuseMove(board, name);
    playStep(board, step);
    const saved = { drill: id, id: attempt.id, header: game.header, turns: game.turns.join("") };
    writeForTab("practice", isEnded() ? null : saved);
    // A try counts from its first move, so that walking away from a bad one cannot flatter.
    if (game.played === 1 || isMade()) {
      addProgress("practice", { [id]: { tries: { [attempt.id]: isMade() }, at: Date.now() } });
    }
    show();
    if (!isEnded()) return;
    playFeedback(isMade() ? "win" : "loss");
    showTally();
    again.focus();
  }

  function restart() {
    if (!attempt.game.played) return;
    attempt = fresh();
    writeForTab("practice", null);
    board.show(start);
    announce(t("practice.fresh"));
    show();
    showTally();
  }

  function show() {
    const { played } = attempt.game;
    const moves = t("games.moves", { count: played });
    setText(count, target.moves ? `${played} / ${target.moves}` : moves);
    const outcome = isEnded() && t(isMade() ? "practice.made" : "practice.lost", { count: played });
    fill(result, isMade() && tick(), outcome && h("span", {}, outcome));
    setText(again, t(isEnded() || !played ? "practice.again" : "practice.giveUp"));
    setEnabled(again, played);
    again.classList.toggle("primary", isEnded());
    board.element.classList.toggle("solved", isMade());
  }

  function showTally() {
    const tries = Object.entries(loadProgress("practice").get(id)?.tries ?? {})
      .filter(([name]) => name !== attempt.id || isEnded())
      .sort()
      .map(([, made]) => made);
    setText(tally, tallyText(tries));
    fill(marks, ...tries.slice(-TRIES_SHOWN).map((made) => h("i", { class: made && "on" })));
  }

  rememberAddress(address);
  setText(header.lead, t("practice.lead"));
  board.show(attempt.game.board);
  pad.show(start.shape);
  choice.show([...targets], address);
  show();
  followProgress(showTally, signal);
  listenForMoves(board.element, { shape: () => start.shape, move }, signal);
  return boardAndPanel(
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
}

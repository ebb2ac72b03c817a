// The coach's stop: a card that says what is wrong with a move that has not been made yet.

import { slide } from "../../core/board.js";
import { isWon } from "../../core/rules.js";
import { setRescued } from "../../services/help.js";
import { sentences, t } from "../../services/messages.js";
import { settings } from "../../services/storage/settings.js";
import { announce } from "../../widgets/announcer.js";
import { slideTime } from "../../widgets/appearance.js";
import { button, buttonRow } from "../../widgets/buttons.js";
import { moveName } from "../../widgets/coach-text.js";
import { focusScreen, h } from "../../widgets/dom.js";
import { playFeedback } from "../../widgets/feedback.js";
import { arrow } from "../../widgets/icons.js";
import { stopReason } from "./stop-reason.js";

/** @import {Verdict} from "../../coach/grades.js" */

// In milliseconds. A move that comes this soon after a stop was on its way before the stop was
// seen, and so was one that follows a dropped move this closely.
const TIME_TO_NOTICE = 800;
const RUN_OF_MOVES = 350;

export class CoachStop {
  #play;
  /** @type {{verdict: Verdict, card: HTMLElement, closing: AbortController} | null} */
  #open = null;
  #dropUntil = 0;
  /** Each stopped move, with its position. @type {Set<string>} */
  #stopped = new Set();

  /** @param {import("./screen.js").Play} play */
  constructor(play) {
    this.#play = play;
    play.signal.addEventListener("abort", () => this.close());
  }

  get isOpen() {
    return this.#open !== null;
  }

  /** Shows the stop, if the move calls for one. @param {Verdict} verdict */
  stops(verdict) {
    const { grade, move } = verdict;
    const isBad = grade === "mistake" || grade === "blunder";
    const { session, board } = this.#play;
    const { game } = session;
    const wins = () => !game.won && isWon(game.rules, slide(game.board, move).board);
    if (!(isBad || (grade === "inaccuracy" && settings.strictCoach)) || wins()) {
      this.letThrough(move);
      return false;
    }
    if (this.#open?.verdict.move === move) this.#flash();
    else {
      this.#stopped.add(`${session.positionKey} ${move}`);
      setRescued(session, true);
      this.#show(verdict);
    }
    this.#dropUntil = performance.now() + TIME_TO_NOTICE;
    board.view.nudge(move);
    playFeedback("blocked");
    return true;
  }

  /** Whether a move that comes now was pressed before the player could see the stop. */
  dropsMove() {
    const now = performance.now();
    if (!this.#open || now >= this.#dropUntil) return false;
    this.#dropUntil = Math.max(this.#dropUntil, now + RUN_OF_MOVES);
    this.#flash();
    return true;
  }

  close() {
    this.#open?.closing.abort();
    this.#open = null;
  }

  /** It is part of the coaching, so it costs no best score. */
  showMove() {
    if (!this.#open) return;
    const { verdict, card, closing } = this.#open;
    if (card.dataset.best) return;
    card.dataset.best = verdict.best;
    const marker = this.#play.board.mark(verdict.best);
    closing.signal.addEventListener("abort", () => marker.remove());
    const move = moveName(verdict.best);
    // A new button, so that a double tap on "Show me" does not press it.
    const follow = button(t("stop.play", { move }), () => this.#answer(({ best }) => best), {
      id: "stop-follow",
    });
    card.querySelector("#stop-show")?.replaceWith(follow);
    follow.focus({ preventScroll: true });
    announce(t("stop.better", { move }));
    // The player has seen the stop, and may follow the arrow at once.
    this.#dropUntil = 0;
  }

  playAnyway() {
    this.#answer((verdict) => {
      this.letThrough(verdict.move);
      return verdict.move;
    });
  }

  /** Before a move is made. If it was stopped earlier, its turn is no rescue. @param {string} move */
  letThrough(move) {
    const { session } = this.#play;
    if (this.#stopped.has(`${session.positionKey} ${move}`)) setRescued(session, false);
  }

  /** @param {(verdict: Verdict) => string} choose */
  #answer(choose) {
    const { session } = this.#play;
    // If another tab has moved on, this closes the stop.
    session.catchUp();
    if (this.#open) session.move(choose(this.#open.verdict), "move", true);
  }

  /** @param {Verdict} verdict */
  #show(verdict) {
    const { session, board, slot } = this.#play;
    this.close();
    const { text, cells } = stopReason(session.game.board, verdict);
    const card = h(
      "section",
      { id: "coach-stop", class: "card coach", "aria-labelledby": "stop-reason" },
      h("div", { class: "why" }, arrow(verdict.move), h("h2", { id: "stop-reason" }, text)),
      buttonRow(
        button(t("stop.another"), () => this.close(), { id: "stop-another" }),
        button(t("stop.show"), () => this.showMove(), { id: "stop-show" }),
        button(t("stop.anyway"), () => this.playAnyway()),
      ),
    );
    card.dataset.move = verdict.move;
    const closing = new AbortController();
    const { signal } = closing;
    signal.addEventListener("abort", () => {
      if (card.contains(document.activeElement)) focusScreen();
      card.remove();
      board.view.outline([]);
    });
    addEventListener("keydown", ({ key }) => key === "Escape" && this.close(), { signal });
    this.#open = { verdict, card, closing };
    slot.prepend(card);
    board.view.outline(cells);
    this.#focus();
    announce(sentences(t("stop.heard", { move: moveName(verdict.move) }), text));
  }

  /** Draws the eye to a stop that the player is pressing past. */
  #flash() {
    this.#focus();
    if (slideTime) this.#open?.card.animate({ scale: [1, 1.03, 1] }, 2 * slideTime);
  }

  #focus() {
    this.#open?.card.querySelector("button")?.focus({ preventScroll: true });
  }
}

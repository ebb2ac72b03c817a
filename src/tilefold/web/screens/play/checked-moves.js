// "Coach me": the player's moves pass through here, and the coach stops the bad ones.
// Every move of a position is judged while the player thinks, so a move seldom has to wait.

import { isExpert } from "../../coach/advice.js";
import { askVerdicts } from "../../services/coach.js";
import { explain, sentences, t } from "../../services/messages.js";
import { followSettings } from "../../services/storage/settings.js";
import { notify } from "../../widgets/notices.js";
import { retryButton } from "../../widgets/status.js";
import { CoachStop } from "./coach-stop.js";

/** @import {Verdict} from "../../coach/grades.js" */

// In milliseconds: a move's wait is shown after the first, and ends after the second.
const NOTICEABLE = 300;
const LONGEST_WAIT = 3000;

export class CheckedMoves {
  stop;
  #play;
  #status;
  /** Names the position that the verdicts are for; "" while the coach is off. */
  #position = "";
  /** @type {Verdict[] | null} */
  #verdicts = null;
  /** Moves that came before their verdicts, oldest first. @type {string[]} */
  #waiting = [];
  /** Moves wait only for a coach that is neither late nor failed. @type {"" | "late" | "failed"} */
  #trouble = "";
  #isAsking = false;
  #followsAutoplay = false;
  #timer = 0;

  /**
   * @param {import("./screen.js").Play} play
   * @param {import("../../widgets/status.js").Status} status
   */
  constructor(play, status) {
    const { session, signal } = play;
    this.#play = play;
    this.#status = status;
    this.stop = new CoachStop(play);
    session.listeners.add(({ kind }) => this.#follow(kind), signal);
    followSettings(() => this.#follow("settings"), signal);
    addEventListener("online", () => this.#trouble === "failed" && this.#retry(), { signal });
    signal.addEventListener("abort", () => this.#dropWaiting());
  }

  /** @param {string} move */
  move(move) {
    const { session } = this.#play;
    if (session.justWon || session.game.over) return session.move(move);
    if (this.stop.dropsMove()) return;
    // This pauses autoplay, whose next move would otherwise overtake this one.
    if (this.#followsAutoplay) session.refresh("notes");
    this.#waiting.push(move);
    this.#playWaiting();
  }

  /** @param {string} cause a kind of change */
  #follow(cause) {
    const { game, coachIsOn, positionKey } = this.#play.session;
    const position = coachIsOn ? positionKey : "";
    if (position === this.#position) return;
    this.#position = position;
    this.#verdicts = null;
    this.#followsAutoplay = cause === "autoplay";
    this.stop.close();
    // Waiting moves make sense only after the player's own move, not after an undo or a new game.
    if (cause !== "move") this.#dropWaiting();
    if (!position) this.#endTrouble();
    else if (isExpert(game.board)) this.#skipChecks();
    else if (cause === "game" && this.#trouble === "failed") this.#retry();
    else if (cause !== "autoplay") this.#ask();
  }

  /** The coach's grades do not hold for such a board, so it stops nothing. */
  #skipChecks() {
    this.#verdicts = [];
    this.#trouble = "";
    const text = t("coach.stepsBack");
    // A screen reader would read it out at every move.
    if (this.#status.element.textContent !== text) this.#status.say(text);
  }

  /** One question at a time, so that a slow coach does not fall further and further behind. */
  async #ask() {
    const { session, signal } = this.#play;
    const position = this.#position;
    if (this.#isAsking || this.#trouble === "failed" || !position || session.game.over) return;
    this.#isAsking = true;
    try {
      const verdicts = await askVerdicts(session.game);
      if (isExpert(session.game.board)) return;
      if (position === this.#position) this.#verdicts = verdicts;
      this.#endTrouble();
    } catch (error) {
      if (signal.aborted || !this.#position || this.#verdicts) return;
      const retry = retryButton(error, () => this.#retry());
      return this.#goOnUnchecked("failed", explain(error), retry);
    } finally {
      this.#isAsking = false;
    }
    if (signal.aborted) return;
    if (this.#verdicts) this.#playWaiting();
    else this.#ask();
  }

  #retry() {
    this.#endTrouble();
    this.#ask();
  }

  #playWaiting() {
    const { session } = this.#play;
    while (this.#waiting.length && (this.#verdicts || this.#trouble)) {
      const move = /** @type {string} */ (this.#waiting.shift());
      const verdict = this.#verdicts?.find((it) => it.move === move);
      const isStopped = verdict && this.stop.stops(verdict);
      if (!isStopped) session.move(move, "move", Boolean(this.#verdicts));
      if (isStopped || session.justWon || session.game.over) this.#dropWaiting();
    }
    if (!this.#waiting.length) return;
    this.#ask();
    this.#timer ||= setTimeout(() => {
      this.#status.busy(t("coach.waiting"));
      this.#timer = setTimeout(() => this.#goOnUnchecked("late", t("coach.late")), LONGEST_WAIT);
    }, NOTICEABLE);
  }

  /**
   * Of the moves that wait, only the first is made: the others were pressed at a frozen board.
   * @param {"late" | "failed"} trouble @param {string} why @param {HTMLElement | null} [retry]
   */
  #goOnUnchecked(trouble, why, retry) {
    const [first, ...others] = this.#waiting;
    this.#dropWaiting();
    this.#trouble = trouble;
    this.#status.complain(sentences(why, t("coach.unchecked")), retry);
    if (first) this.#play.session.move(first);
    if (others.length) notify(t("coach.dropped"));
  }

  #endTrouble() {
    this.#trouble = "";
    this.#endWait();
    if (this.#status.element.hasChildNodes()) this.#status.say();
  }

  #dropWaiting() {
    this.#waiting = [];
    this.#endWait();
    if (this.#status.element.matches(".busy")) this.#status.say();
  }

  #endWait() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }
}

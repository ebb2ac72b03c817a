// One error, played again: the player looks for the better move before it is shown.

import { boardText } from "../../core/board.js";
import { randomSeed } from "../../core/rules.js";
import { askPlayOut } from "../../services/coach.js";
import { chanceText, errorText, moveName } from "../../services/coach-text.js";
import { sentences, t } from "../../services/messages.js";
import { addressOf, go } from "../../services/navigation.js";
import { Pace } from "../../services/pace.js";
import { practiceAddress } from "../../services/practice-address.js";
import { touchOnly } from "../../widgets/appearance.js";
import { button, buttonRow, linkButton, QUIET } from "../../widgets/buttons.js";
import { directionButtons } from "../../widgets/direction-buttons.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { listenForMoves } from "../../widgets/input.js";
import { Status } from "../../widgets/status.js";

/** @import {Verdict} from "../../coach/grades.js" */
/** @import {Game} from "../../core/game.js" */

const TURNS_PLAYED_OUT = 30;
// A wrong try stays on the board for this long.
const WRONG_FOR = 900;

/**
 * @param {import("../../widgets/board-box.js").LiveBoard} board
 * @param {import("../../services/session.js").Session} session @param {AbortSignal} signal
 */
export function secondTry(board, session, signal) {
  /** @type {{position: Game, verdict: Verdict} | undefined} */
  let moment;
  /** Aborted to put the position back. */
  let playing = new AbortController();
  const title = h("h2");
  const status = new Status();
  const pad = directionButtons(attempt);
  const showMe = button(t("review.show"), reveal);
  const playOut = status.button(t("review.playOut"), showWhatFollows);
  const analyse = linkButton(t("review.analyse"), "", QUIET);
  const practise = linkButton(t("practice.fromHere"), "", QUIET);
  const playOn = button(
    t("replay.playOn"),
    () => {
      if (moment) session.branch(moment.position);
      go("#/");
    },
    QUIET,
  );
  const answered = buttonRow(playOut, playOn, analyse);

  function reset() {
    playing.abort();
    playing = new AbortController();
    if (moment) board.show(moment.position.board);
    return playing.signal;
  }

  /** @param {boolean} known */
  function setAnswerKnown(known) {
    setShown(showMe, !known);
    setShown(answered, known);
  }

  /** @param {string} move */
  function attempt(move) {
    if (!moment) return;
    const { position, verdict } = moment;
    const trying = reset();
    const step = position.copy().move(move);
    if (!step) return board.view.nudge(move);
    board.view.play(step);
    const values = {
      move: moveName(move),
      best: moveName(verdict.best),
      chance: chanceText(verdict.before),
    };
    if (verdict.sound.includes(move)) {
      setAnswerKnown(true);
      return status.say(t(move === verdict.best ? "try.found" : "try.sound", values));
    }
    status.say(t(move === verdict.move ? "try.same" : "try.other", values));
    setTimeout(() => trying.aborted || board.view.rewind(step), WRONG_FOR);
  }

  function reveal() {
    if (!moment) return;
    const { best, before } = moment.verdict;
    const showing = reset();
    const marker = board.mark(best);
    showing.addEventListener("abort", () => marker.remove());
    status.say(t("try.answer", { best: moveName(best), chance: chanceText(before) }));
    const hadFocus = document.activeElement === showMe;
    setAnswerKnown(true);
    if (hadFocus) playOut.focus();
  }

  async function showWhatFollows() {
    if (!moment) return;
    const { position, verdict } = moment;
    const running = reset();
    const turns = await askPlayOut(position, verdict.best, TURNS_PLAYED_OUT, randomSeed());
    if (running.aborted) return;
    const game = position.copy();
    const values = { best: moveName(verdict.best), goal: verdict.goal, count: turns.length };
    const pace = new Pace(() => {
      const turn = turns.shift();
      const step = turn && game.play(turn);
      if (step) board.view.play(step);
      if (!turn || turns.length) return Boolean(turn);
      const end = turn.chance === 1 ? "reached" : game.over ? "stuck" : "stands";
      status.say(t(`playOut.${end}`, { ...values, chance: chanceText(turn.chance) }));
      return false;
    });
    running.addEventListener("abort", () => pace.stop());
    status.say(t("playOut.playing", values));
    pace.start();
  }

  /** @param {Game} position before the error @param {Verdict} verdict */
  function show(position, verdict) {
    moment = { position, verdict };
    reset();
    const played = t("review.played", { move: moveName(verdict.move) });
    setText(title, sentences(played, verdict.reason ? errorText(verdict.reason) : ""));
    status.clear();
    status.say(t(touchOnly.matches ? "try.askTouch" : "try.ask"));
    analyse.href = addressOf("/analysis", { ...position.rules, board: boardText(position.board) });
    practise.href = practiceAddress(position.board, position.rules);
    pad.show(position.board.shape);
    setAnswerKnown(false);
  }

  signal.addEventListener("abort", () => playing.abort());
  const shape = () => (moment?.position ?? session.game).board.shape;
  listenForMoves(board.element, { shape, move: attempt, undo: reset }, signal);
  return Object.assign(
    h(
      "div",
      { class: "card coach" },
      title,
      status.element,
      pad,
      answered,
      buttonRow(showMe, practise),
    ),
    { show },
  );
}

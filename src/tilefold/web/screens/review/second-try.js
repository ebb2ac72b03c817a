// One move, played again. After an error, the player looks for a better move before it is shown.

import { isExpert } from "../../coach/advice.js";
import { boardText, slide, topTile } from "../../core/board.js";
import { randomSeed } from "../../core/rules.js";
import { askPlayOut, askProfile } from "../../services/coach.js";
import { sentences, t } from "../../services/messages.js";
import { addressOf, go } from "../../services/navigation.js";
import { Pace } from "../../services/pace.js";
import { practiceAddress } from "../../services/practice-address.js";
import { look, touchOnly } from "../../widgets/appearance.js";
import { BoardPicture } from "../../widgets/board-box.js";
import { button, buttonRow, linkButton, QUIET } from "../../widgets/buttons.js";
import { chanceText, errorText, moveName } from "../../widgets/coach-text.js";
import { directionButtons } from "../../widgets/direction-buttons.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { icon } from "../../widgets/icons.js";
import { listenForMoves } from "../../widgets/input.js";
import { Status } from "../../widgets/status.js";
import { tick } from "../../widgets/tick.js";

/** @import {Verdict} from "../../coach/grades.js" */

const TURNS_PLAYED_OUT = 30;
const WRONG_TRY_SHOWN_MS = 900;
const CLEAR_FALL = 0.1;

/** What the best move keeps, where that is known and speaks for it. @param {Verdict} verdict */
function keptText({ goal, before, after }) {
  if (before === null || before < Number(after)) return "";
  const values = { goal: look.name(goal), chance: chanceText(before) };
  return t(before === 1 ? "try.makes" : "try.keeps", values);
}

/** @param {Verdict} verdict */
const answerText = (verdict) =>
  sentences(t("try.answer", { best: moveName(verdict.best) }), keptText(verdict));

/** Grades are the same for everyone, so a good move can still cost this player much. @param {Verdict} verdict */
const goodMoveText = (verdict) =>
  Number(verdict.before) - Number(verdict.after) < CLEAR_FALL
    ? t("try.close", { best: moveName(verdict.best) })
    : answerText(verdict);

/**
 * @param {import("./game-review.js").GameReview} model
 * @param {import("../../widgets/board-box.js").LiveBoard} board
 * @param {import("../../services/session.js").Session} session
 * @param {AbortSignal} signal
 */
export function secondTry(model, board, session, signal) {
  /** Aborted to put the position back. */
  let playing = new AbortController();
  const title = h("h2");
  const after = new BoardPicture();
  const status = new Status();
  const pad = directionButtons(attempt);
  const showMe = button(t("review.show"), reveal);
  const playOut = status.button(t("review.playOut"), showWhatFollows);
  const analyse = linkButton(t("review.analyse"), "", QUIET);
  const practise = linkButton(t("practice.fromHere"), "", QUIET);
  const playOn = button(
    t("replay.playOn"),
    () => {
      if (model.chosen) session.branch(model.chosen.position);
      go("#/");
    },
    QUIET,
  );

  const shownBoard = () => (model.chosen?.position ?? model.game).board;

  function reset() {
    playing.abort();
    playing = new AbortController();
    board.show(shownBoard());
    return playing.signal;
  }

  /** @param {boolean} known */
  function setAnswerKnown(known) {
    setShown(showMe, !known);
    for (const control of [playOn, analyse]) setShown(control, known);
    // It is the coach that plays on, and it cannot from 4096 up.
    setShown(
      playOut,
      known && model.chosen?.verdict.reason && !isExpert(model.chosen.position.board),
    );
  }

  /** @param {string} move */
  function attempt(move) {
    if (!model.chosen) return;
    const { position, verdict } = model.chosen;
    const trying = reset();
    const step = position.copy().move(move);
    if (!step) return board.view.nudge(move);
    board.view.play(step);
    if (!verdict.reason) return;
    const values = { move: moveName(move), best: moveName(verdict.best) };
    if (verdict.better.includes(move)) {
      setAnswerKnown(true);
      const found = sentences(t("try.found", values), keptText(verdict));
      const lesser = t(verdict.sound.includes(move) ? "try.sound" : "try.better", values);
      return status.say(move === verdict.best ? found : lesser, tick());
    }
    status.complain(t(move === verdict.move ? "try.same" : "try.other", values), icon("close"));
    setTimeout(() => trying.aborted || board.view.rewind(step), WRONG_TRY_SHOWN_MS);
  }

  function reveal() {
    if (!model.chosen) return;
    const { best } = model.chosen.verdict;
    const showing = reset();
    const marker = board.mark(best);
    showing.addEventListener("abort", () => marker.remove());
    status.say(answerText(model.chosen.verdict));
    const hadFocus = document.activeElement === showMe;
    setAnswerKnown(true);
    if (hadFocus) (playOut.hidden ? playOn : playOut).focus();
  }

  async function showWhatFollows() {
    if (!model.chosen) return;
    const { position, verdict } = model.chosen;
    const running = reset();
    const profile = await askProfile(model.game);
    const seen = { board: position.board, rules: position.rules, profile };
    const turns = await askPlayOut(seen, verdict.best, TURNS_PLAYED_OUT, randomSeed());
    if (running.aborted) return;
    const game = position.copy();
    const values = {
      best: moveName(verdict.best),
      goal: look.name(verdict.goal),
      count: turns.length,
    };
    const pace = new Pace(() => {
      const turn = turns.shift();
      const step = turn && game.play(turn);
      if (step) board.view.play(step);
      if (!turn || turns.length) return Boolean(turn);
      const { chance } = turn;
      const goesOn = chance === null ? "goesOn" : "stands";
      const end = topTile(game.board) >= verdict.goal ? "reached" : game.over ? "stuck" : goesOn;
      status.say(t(`playOut.${end}`, { ...values, chance: chanceText(chance ?? 0) }));
      return false;
    });
    running.addEventListener("abort", () => pace.stop());
    status.say(t("playOut.playing", values));
    pace.start();
  }

  function show() {
    reset();
    setShown(element, model.chosen);
    if (!model.chosen) return;
    const { position, verdict } = model.chosen;
    const played = t("review.played", { move: moveName(verdict.move) });
    setText(title, sentences(played, verdict.reason ? errorText(verdict.reason) : ""));
    status.clear();
    after.view.restyle({ look, duration: 0 });
    after.show(slide(position.board, verdict.move).board);
    if (verdict.reason) status.say(t(touchOnly.matches ? "try.askTouch" : "try.ask"));
    else if (verdict.grade === "good") status.say(goodMoveText(verdict));
    analyse.href = addressOf("/analysis", { ...position.rules, board: boardText(position.board) });
    practise.href = practiceAddress(position.board, position.rules);
    pad.show(position.board.shape);
    setAnswerKnown(!verdict.reason);
  }

  signal.addEventListener("abort", () => playing.abort());
  const shape = () => shownBoard().shape;
  listenForMoves(board.element, { shape, move: attempt, undo: reset }, signal);
  const element = h(
    "div",
    { class: "card coach" },
    h(
      "div",
      { class: "played" },
      h("figure", {}, after.element, h("figcaption", { class: "note" }, t("review.after"))),
      h("div", { class: "stack" }, title, status.element),
    ),
    pad,
    buttonRow(showMe, playOut, practise, playOn, analyse),
  );
  return Object.assign(element, { show });
}

// A challenge's board, its aim, and what is said of each move.

import { sentences, t } from "../../services/messages.js";
import { button, QUIET } from "../../widgets/buttons.js";
import { moveName } from "../../widgets/coach-text.js";
import { directionButtons } from "../../widgets/direction-buttons.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { playFeedback } from "../../widgets/feedback.js";
import { listenForMoves } from "../../widgets/input.js";
import { Status } from "../../widgets/status.js";
import { aimText, blamesTile, failureText, lineText } from "./aim-text.js";
import { CORNER } from "./data.js";
import { dots } from "./dots.js";
import { NumberBoard } from "./numbers.js";
import { outline, playStep, refuseMove } from "./on-board.js";
import { wrongMoves } from "./wrong-move.js";

/** @import {Challenge, Change} from "./challenge.js" */

/** The cells that an aim is about, as the first and the last. @type {Record<string, number[]>} */
const AIM_CELLS = { corner: [CORNER], build: [CORNER], hold: [CORNER], lock: [CORNER, CORNER + 3] };

/**
 * @param {Challenge} challenge
 * @param {object} options
 * @param {HTMLElement} options.onward takes the focus if a move is tried once it is solved
 * @param {() => string} [options.advice] said after a wrong move or with a hint
 * @param {AbortSignal} signal
 */
export function challengeView(challenge, { onward, advice = () => "" }, signal) {
  /** @type {Element | undefined} */
  let aimOutline;
  /** @type {Element | undefined} */
  let arrow;
  const board = new NumberBoard(signal);
  const wrong = wrongMoves(board, () => status.say());
  const title = h("h2", { id: "aim" });
  const moves = dots();
  const status = new Status();
  const pad = directionButtons(move);
  const hint = button(t("hint"), askHint, { ...QUIET, icon: "hint" });
  const back = button(t("undo"), undo, { ...QUIET, icon: "undo" });

  /** @param {string} name */
  function move(name) {
    // Whoever moves while a wrong move shows is trying again.
    wrong.takeBack();
    if (challenge.isSolved) onward.focus();
    else challenge.move(name);
  }

  function askHint() {
    wrong.takeBack();
    challenge.hint();
  }

  function undo() {
    if (!wrong.takeBack()) challenge.undo();
  }

  function showPosition() {
    const { position, game } = challenge;
    const [from, to] = AIM_CELLS[position.aim.kind] ?? [];
    wrong.takeBack();
    aimOutline?.remove();
    aimOutline = from ? outline(board, game.board.shape, "focus", from, to) : undefined;
    board.show(game.board);
    pad.show(game.board.shape);
    setText(title, aimText(position));
    status.say();
  }

  /** @param {import("../../core/game.js").Step[]} steps @param {number} percentage */
  function showFailure(steps, percentage) {
    const { aim } = challenge.position;
    const caption = (/** @type {number} */ shown) => lineText(aim, steps, shown);
    wrong.show({ steps, blameTile: blamesTile(percentage), caption });
    status.complain(failureText(aim, steps, percentage, challenge.movesLeft - 1));
    if (advice()) status.element.append(h("span", { class: "advice" }, advice()));
  }

  /** @param {Change} change */
  function show(change) {
    const { position, game, isSolved } = challenge;
    if (change.kind === "blocked") {
      refuseMove(board, change.move);
      return status.say(t("heard.blocked"));
    }
    arrow?.remove();
    if (change.kind === "position") showPosition();
    else if (change.kind === "wrong") showFailure(change.steps, change.percentage);
    else if (change.kind === "hint") {
      arrow = board.mark(change.move);
      status.say(sentences(t("learn.try", { move: moveName(change.move) }), advice()));
    } else if (change.kind === "undo") {
      board.view.rewind(change.step);
      status.say(t("wrong.takenBack"));
    } else if (change.kind === "right") {
      playStep(board, change.step);
      status.say(isSolved ? "" : t("learn.goOn", { count: challenge.movesLeft }));
      if (isSolved) playFeedback("best");
    }
    moves.show(game.played, position.aim.moves);
    setShown(moves, position.aim.moves > 1);
    setShown(hint, !isSolved);
    setShown(back, !isSolved && game.played);
    board.element.classList.toggle("solved", isSolved);
  }

  listenForMoves(board.element, { shape: () => challenge.game.board.shape, move, undo }, signal);
  challenge.listeners.add(show, signal);
  show({ kind: "position" });
  const aim = h("div", { class: "aim" }, title, moves);
  const feedback = [status.element, wrong.element];
  return { board, aim, status, feedback, pad, hintAndUndo: [hint, back] };
}

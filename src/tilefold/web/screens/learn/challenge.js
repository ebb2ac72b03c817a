// A position with an aim, played on the board: a puzzle, or a step of a lesson.
// Python has proved it, and the data holds the answer to every move, so nothing is searched here.

import { Game } from "../../core/game.js";
import { CLASSIC } from "../../core/rules.js";
import { moveName } from "../../services/coach-text.js";
import { sentences, t } from "../../services/messages.js";
import { button, QUIET } from "../../widgets/buttons.js";
import { directionButtons } from "../../widgets/direction-buttons.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { playFeedback } from "../../widgets/feedback.js";
import { listenForMoves } from "../../widgets/input.js";
import { Status } from "../../widgets/status.js";
import { aimText, blamesTile, failureText, lineText } from "./aim-text.js";
import { boardOf, CORNER, readTurn } from "./data.js";
import { dots } from "./marks.js";
import { NumberBoard } from "./numbers.js";
import { outline, playStep, refuseMove } from "./on-board.js";
import { wrongMoves } from "./wrong-move.js";

/** @import {Step} from "../../core/game.js" */
/** @import {Answers, Failure, Position} from "./data.js" */
/**
 * @typedef {object} Host
 * @property {() => string | void} missed after a wrong move or a hint; it may give a word of advice
 * @property {() => void} solved
 * @property {() => void} afterwards a move was tried when there was nothing left to solve
 */

/** The cells that an aim is about, as the first and the last. @type {Record<string, number[]>} */
const FOCUS = { corner: [CORNER], build: [CORNER], hold: [CORNER], lock: [CORNER, CORNER + 3] };

/** @param {Position} first @param {Host} host @param {AbortSignal} signal */
export function challenge(first, host, signal) {
  const state = {
    position: first,
    game: new Game(CLASSIC, { board: boardOf(first) }),
    /** The answers at the start and after each right move. */
    path: [first.answers],
    /** @type {Element | undefined} */
    focus: undefined,
    /** @type {Element | undefined} */
    arrow: undefined,
  };
  const board = new NumberBoard(signal);
  const wrong = wrongMoves(board, () => status.say());
  const title = h("h2", { id: "aim" });
  const moves = dots();
  const status = new Status();
  const pad = directionButtons(move);
  const hint = button(t("hint"), showHint, { ...QUIET, icon: "hint" });
  const back = button(t("undo"), undo, { ...QUIET, icon: "undo" });

  const answers = () => Object.entries(state.path[state.game.played]);
  const rightAnswers = () =>
    /** @type {[string, Answers][]} */ (answers().filter(([, after]) => !Array.isArray(after)));
  const isSolved = () => !answers().length;
  const movesLeft = () => state.position.aim.moves - state.game.played;

  function update() {
    state.arrow?.remove();
    moves.show(state.game.played, state.position.aim.moves);
    setShown(moves, state.position.aim.moves > 1);
    setShown(hint, !isSolved());
    setShown(back, !isSolved() && state.game.played);
    board.element.classList.toggle("solved", isSolved());
  }

  /** @param {Position} position */
  function start(position) {
    wrong.takeBack();
    const game = new Game(CLASSIC, { board: boardOf(position) });
    const [from, to] = FOCUS[position.aim.kind] ?? [];
    state.focus?.remove();
    const focus = from ? outline(board, game.board.shape, "focus", from, to) : undefined;
    Object.assign(state, { position, game, path: [position.answers], focus });
    board.show(game.board);
    pad.show(game.board.shape);
    setText(title, aimText(position));
    status.say();
    update();
  }

  /** @param {string} name */
  function move(name) {
    // Whoever moves while a wrong move shows is trying again.
    wrong.takeBack();
    if (isSolved()) return host.afterwards();
    const [turn, after] = answers().find(([turn]) => readTurn(turn).move === name) ?? [];
    if (!turn || !after) {
      refuseMove(board, name);
      return status.say(t("heard.blocked"));
    }
    if (Array.isArray(after)) return showFailure(turn, after);
    playStep(board, /** @type {Step} */ (state.game.play(readTurn(turn))));
    state.path[state.game.played] = after;
    update();
    if (!isSolved()) return status.say(t("learn.goOn", { count: movesLeft() }));
    status.say();
    playFeedback("best");
    host.solved();
  }

  /** @param {string} turn @param {Failure} failure */
  function showFailure(turn, [percentage, ...following]) {
    const game = state.game.copy();
    const steps = [turn, ...following].map((it) => /** @type {Step} */ (game.play(readTurn(it))));
    state.arrow?.remove();
    const { aim } = state.position;
    const caption = (/** @type {number} */ shown) => lineText(aim, steps, shown);
    wrong.show({ steps, blameTile: blamesTile(percentage), caption });
    status.complain(failureText(aim, steps, percentage, movesLeft() - 1));
    const advice = host.missed();
    if (advice) status.element.append(h("span", { class: "advice" }, advice));
  }

  /** Shows the end of a solution, for a position that has been solved before. */
  function skipToEnd() {
    while (!isSolved()) {
      const [[turn, after]] = rightAnswers();
      state.game.play(readTurn(turn));
      state.path[state.game.played] = after;
    }
    board.show(state.game.board);
    update();
  }

  function showHint() {
    wrong.takeBack();
    const names = rightAnswers().map(([turn]) => readTurn(turn).move);
    const name = names.find((it) => it === "down") ?? names[0];
    state.arrow?.remove();
    state.arrow = board.mark(name);
    status.say(sentences(t("learn.try", { move: moveName(name) }), host.missed() || false));
  }

  function undo() {
    const step = !wrong.takeBack() && !isSolved() && state.game.undo();
    if (!step) return;
    board.view.rewind(step);
    status.say(t("wrong.takenBack"));
    update();
  }

  listenForMoves(board.element, { shape: () => state.game.board.shape, move, undo }, signal);
  start(first);
  const aim = h("div", { class: "aim" }, title, moves);
  const feedback = [status.element, wrong.element];
  const helpers = [hint, back];
  const isAtStart = () => !state.game.played;
  return { board, aim, status, feedback, pad, helpers, start, skipToEnd, isSolved, isAtStart };
}

// The player's own mistakes that are due, one after another.

import { makeRules } from "../../core/rules.js";
import { sentences, t } from "../../services/messages.js";
import {
  isMastered,
  mistakeQueue,
  STREAK_TO_MASTER,
  setDropped,
  waitOf,
} from "../../services/mistakes.js";
import { addressOf, currentAddress, redirect } from "../../services/navigation.js";
import { practiceAddress } from "../../services/practice-address.js";
import { announce } from "../../widgets/announcer.js";
import { look } from "../../widgets/appearance.js";
import { LiveBoard } from "../../widgets/board-box.js";
import { button, buttonRow, linkButton, PRIMARY, QUIET } from "../../widgets/buttons.js";
import { chanceText, errorText, moveName } from "../../widgets/coach-text.js";
import { directionButtons } from "../../widgets/direction-buttons.js";
import { fill, h, setShown, setText } from "../../widgets/dom.js";
import { listenForMoves } from "../../widgets/input.js";
import {
  boardAndPanel,
  card,
  column,
  figures,
  heading,
  headingWithLead,
  note,
} from "../../widgets/layout.js";
import { notify } from "../../widgets/notices.js";
import { Status } from "../../widgets/status.js";
import { tick } from "../../widgets/tick.js";
import { HOME, MISTAKES } from "./addresses.js";
import { boardOf } from "./data.js";
import { dots } from "./dots.js";
import { betterMoves, MistakeQuestion } from "./mistake-question.js";
import { playStep, refuseMove } from "./on-board.js";
import { queueText } from "./queue-text.js";
import { wrongMoves } from "./wrong-move.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} _ @param {AbortSignal} signal */
export async function mount(root, _, signal) {
  const queue = mistakeQueue();
  if (queue.due.length) {
    const [[id, mistake]] = queue.due;
    const better = mistake.better ?? (await betterMoves(mistake));
    signal.throwIfAborted();
    const question = new MistakeQuestion(id, mistake, better);
    return root.append(questionView(question, queueText(queue), signal));
  }
  const element = column(
    "learn",
    heading(t("mistakes"), HOME),
    card(
      h("h2", {}, queueText(queue)),
      figures([
        [t("mistakes.waiting"), String(queue.waiting.length)],
        [t("mistakes.mastered"), String(queue.mastered)],
      ]),
      note(t("mistakes.how", { count: STREAK_TO_MASTER })),
      buttonRow(linkButton(t("learn.home"), HOME), linkButton(t("lesson.play"), "#/", PRIMARY)),
    ),
  );
  root.append(element);
}

/** @param {MistakeQuestion} question @param {string} lead @param {AbortSignal} signal */
function questionView(question, lead, signal) {
  const { id, mistake } = question;
  const { rules, sound, reason, goal, before, after } = mistake;
  const position = boardOf(mistake);
  /** @type {Element | undefined} */
  let arrow;
  const header = headingWithLead(t("mistakes"), HOME);
  const board = new LiveBoard(signal);
  const wrong = wrongMoves(board, () => status.say());
  const title = h("h2", {}, t("mistakes.find"));
  const streak = dots();
  const inARow = note();
  const status = new Status();
  const result = h("p", { class: "sentence", role: "status" });
  const background = note(t("mistakes.ask"));
  const pad = directionButtons(move);
  const next = () => redirect(MISTAKES);
  const onward = button(t("lesson.continue"), next, { ...PRIMARY, id: "next" });
  const showMe = button(t("mistakes.show"), reveal, { ...QUIET, icon: "hint" });
  const afterwards = [
    onward,
    linkButton(t("practice.fromHere"), practiceAddress(position, rules), QUIET),
    linkButton(
      t("replay.analyse"),
      addressOf("/analysis", { ...makeRules(rules), board: mistake.board }),
      QUIET,
    ),
  ];
  const [from, to] = before === null || after === null ? [] : [before, after].map(chanceText);
  const whatWasPlayed = sentences(
    t("mistakes.played", { move: moveName(mistake.move) }),
    reason && reason.kind !== "points" ? errorText(reason) : "",
    from !== to && t("mistakes.fell", { goal: look.name(goal), from, to }),
  );

  /** @param {string} name */
  function move(name) {
    wrong.takeBack();
    if (question.isSolved) onward.focus();
    else if (!question.answer(name)) refuseMove(board, name);
  }

  function reveal() {
    wrong.takeBack();
    question.reveal();
  }

  /** @param {import("./mistake-question.js").Answer | void} answer */
  function showAnswer(answer) {
    arrow?.remove();
    show();
    if (!answer) {
      arrow = board.mark(sound[0]);
      return status.say(t("learn.try", { move: moveName(sound[0]) }));
    }
    const { kind, step } = answer;
    const [move, best, played] = [step.move, sound[0], mistake.move].map(moveName);
    if (kind === "wrong") {
      wrong.show({ steps: [step] });
      const isSame = step.move === mistake.move;
      return status.complain(isSame ? whatWasPlayed : t("mistakes.miss", { move }));
    }
    playStep(board, step);
    status.say();
    const now = question.mistake;
    const comesBack = isMastered(now)
      ? t("mistakes.done")
      : t("mistakes.back", { count: waitOf(now) });
    const praise = t(`mistakes.${kind}`, { move, best, played });
    setText(title, t(kind === "better" ? "mistakes.improved" : "mistakes.found"));
    fill(result, tick(), h("span", {}, sentences(praise, comesBack)));
    setText(background, whatWasPlayed);
    onward.focus();
  }

  function drop() {
    setDropped(id, true);
    next();
    const restore = () => {
      setDropped(id, false);
      if (currentAddress() === MISTAKES) next();
    };
    notify(t("mistakes.dropped"), [t("undo"), restore]);
  }

  function show() {
    const right = question.mistake.streak;
    streak.show(right, STREAK_TO_MASTER);
    setText(inARow, t("mistakes.streak", { right, count: STREAK_TO_MASTER }));
    for (const part of afterwards) setShown(part, question.isSolved);
    for (const part of [showMe, inARow]) setShown(part, !question.isSolved);
    board.element.classList.toggle("solved", question.isSolved);
  }

  setText(header.lead, lead);
  board.show(position);
  pad.show(position.shape);
  question.listeners.add(showAnswer, signal);
  show();
  announce(sentences(t("mistakes.ask"), t("mistakes.find")));
  listenForMoves(
    board.element,
    { shape: () => position.shape, move, undo: wrong.takeBack },
    signal,
  );
  return boardAndPanel(
    "learn mistake",
    header,
    board.element,
    pad,
    h(
      "div",
      { class: "card coach" },
      h("div", { class: "aim" }, title, streak),
      result,
      background,
      inARow,
      status.element,
      wrong.element,
      buttonRow(...afterwards, showMe, button(t("mistakes.drop"), drop, QUIET)),
    ),
  );
}

// The player's own mistakes that are due, one after another.

import { Game } from "../../core/game.js";
import { Refusal } from "../../core/refusal.js";
import { makeRules, randomSeed } from "../../core/rules.js";
import { askVerdicts } from "../../services/coach.js";
import { chanceText, errorText, moveName } from "../../services/coach-text.js";
import { locale, sentences, t } from "../../services/messages.js";
import {
  answerMistake,
  dueAt,
  isMastered,
  mistakeQueue,
  STREAK_TO_MASTER,
  setDropped,
  waitOf,
} from "../../services/mistakes.js";
import { addressOf, currentAddress, redirect } from "../../services/navigation.js";
import { practiceAddress } from "../../services/practice-address.js";
import { announce } from "../../widgets/announcer.js";
import { LiveBoard } from "../../widgets/board-box.js";
import { button, buttonRow, linkButton, PRIMARY, QUIET } from "../../widgets/buttons.js";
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
import { HOME, MISTAKES } from "./addresses.js";
import { boardOf } from "./data.js";
import { dots, tick } from "./marks.js";
import { playStep, refuseMove } from "./on-board.js";
import { wrongMoves } from "./wrong-move.js";

/** @import {Mistake} from "../../services/storage/progress.js" */

/** How the mistakes stand, in a line. @param {ReturnType<typeof mistakeQueue>} queue */
export function queueText({ due, waiting, mastered }) {
  if (due.length) return t("mistakes.due", { count: due.length });
  if (!waiting.length) return t(mastered ? "mistakes.allMastered" : "mistakes.none");
  const day = new Date(dueAt(waiting[0][1]));
  const date = day.toLocaleDateString(locale, { month: "long", day: "numeric" });
  return t("mistakes.later", { date });
}

/** For a mistake that was stored without them. @param {Mistake} mistake @returns {Promise<string[]>} */
async function betterMoves(mistake) {
  try {
    const verdicts = await askVerdicts({ board: boardOf(mistake), rules: mistake.rules });
    return verdicts.find(({ move }) => move === mistake.move)?.better ?? [];
  } catch (error) {
    // It can be solved without the coach.
    if (error instanceof Refusal) return [];
    throw error;
  }
}

/** @param {import("./screen.js").Place} place */
export async function mistakesView({ signal }) {
  const queue = mistakeQueue();
  if (queue.due.length) {
    const [[id, mistake]] = queue.due;
    const better = mistake.better ?? (await betterMoves(mistake));
    signal.throwIfAborted();
    return question(id, { ...mistake, better }, queueText(queue), signal);
  }
  return column(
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
}

/** @param {string} id @param {Mistake} mistake @param {string} lead @param {AbortSignal} signal */
function question(id, mistake, lead, signal) {
  const { rules, sound, better, reason, goal, before, after } = mistake;
  const position = boardOf(mistake);
  /** @type {{solved: boolean, arrow?: Element}} */
  const state = { solved: false };
  const header = headingWithLead(t("mistakes"), HOME);
  const board = new LiveBoard(signal);
  const wrong = wrongMoves(board, () => status.say());
  const title = h("h2", {}, t("mistakes.find"));
  const streak = dots();
  const inARow = note();
  const status = new Status();
  const result = h("p", { class: "sentence", role: "status" });
  const story = note(t("mistakes.ask"));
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
    from !== to && t("mistakes.fell", { goal, from, to }),
  );

  /** @param {Mistake} now */
  function showStreak({ streak: right }) {
    streak.show(right, STREAK_TO_MASTER);
    setText(inARow, t("mistakes.streak", { right, count: STREAK_TO_MASTER }));
  }

  /** @param {boolean} right */
  function answer(right) {
    const now = answerMistake(id, right) ?? mistake;
    showStreak(now);
    return isMastered(now) ? t("mistakes.done") : t("mistakes.back", { count: waitOf(now) });
  }

  /** @param {string} name */
  function move(name) {
    wrong.takeBack();
    if (state.solved) return onward.focus();
    const step = new Game(rules, { board: position, seed: randomSeed() }).move(name);
    if (!step) return refuseMove(board, name);
    const values = {
      move: moveName(name),
      best: moveName(sound[0]),
      played: moveName(mistake.move),
    };
    state.solved = sound.includes(name) || Boolean(better?.includes(name));
    state.arrow?.remove();
    const schedule = answer(state.solved);
    if (!state.solved) {
      wrong.show({ steps: [step] });
      return status.complain(name === mistake.move ? whatWasPlayed : t("mistakes.miss", values));
    }
    playStep(board, step);
    status.say();
    const kind = name === sound[0] ? "right" : sound.includes(name) ? "sound" : "better";
    const praise = t(`mistakes.${kind}`, values);
    setText(title, t(kind === "better" ? "mistakes.improved" : "mistakes.found"));
    fill(result, tick(), h("span", {}, sentences(praise, schedule)));
    setText(story, whatWasPlayed);
    show();
    onward.focus();
  }

  function reveal() {
    wrong.takeBack();
    answer(false);
    state.arrow?.remove();
    state.arrow = board.mark(sound[0]);
    status.say(t("learn.try", { move: moveName(sound[0]) }));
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
    for (const part of afterwards) setShown(part, state.solved);
    for (const part of [showMe, inARow]) setShown(part, !state.solved);
    board.element.classList.toggle("solved", state.solved);
  }

  setText(header.lead, lead);
  board.show(position);
  pad.show(position.shape);
  showStreak(mistake);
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
      story,
      inARow,
      status.element,
      wrong.element,
      buttonRow(...afterwards, showMe, button(t("mistakes.drop"), drop, QUIET)),
    ),
  );
}

// A lesson: a sentence and a position at a time.

import { topTile } from "../../core/board.js";
import { Refusal } from "../../core/refusal.js";
import { CLASSIC } from "../../core/rules.js";
import { sentences, t } from "../../services/messages.js";
import { addressOf, go, redirect, rememberAddress } from "../../services/navigation.js";
import { practiceAddress } from "../../services/practice-address.js";
import { announce } from "../../widgets/announcer.js";
import { touchOnly } from "../../widgets/appearance.js";
import { button, buttonRow, linkButton, PRIMARY, QUIET } from "../../widgets/buttons.js";
import { throwConfetti } from "../../widgets/confetti.js";
import { fill, h, setShown, setText } from "../../widgets/dom.js";
import { boardAndPanel, headingWithLead, note } from "../../widgets/layout.js";
import { tick } from "../../widgets/tick.js";
import { HOME, lessonAddress } from "./addresses.js";
import { aimText } from "./aim-text.js";
import { challengeView } from "./challenge-view.js";
import { boardOf, lessonText, loadLessons } from "./data.js";
import { LessonSteps } from "./lesson-steps.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { parts: [id], query }, signal) {
  const lessons = await loadLessons();
  signal.throwIfAborted();
  const index = lessons.findIndex((lesson) => lesson.id === id);
  if (index < 0) throw new Refusal("learn.missing");
  const lesson = lessons[index];
  const { practice, steps } = lesson;
  const following = lessons[index + 1];
  const model = new LessonSteps(lesson, query.get("step"));
  const { challenge } = model;
  const stepText = (/** @type {string} */ part) => lessonText(lesson, `${model.number}.${part}`);

  const header = headingWithLead(lessonText(lesson, "title"), HOME);
  const sentence = h("p", { class: "sentence", role: "status" });
  const howTo = note(t(touchOnly.matches ? "lesson.swipe" : "lesson.keys"));
  const onward = button("", goOn, { ...PRIMARY, id: "next" });
  const practiseStep = linkButton(t("practice.fromHere"), "", QUIET);
  const practiseAll = linkButton(
    t("lesson.practise"),
    practiceAddress(boardOf(practice), CLASSIC, { goal: practice.goal }),
  );
  const ending = h(
    "div",
    { class: "takeaway" },
    h("b", {}, t("lesson.remember")),
    h("p", {}, lessonText(lesson, "rule")),
  );
  // Only a step's first move is what its hint is about.
  const advice = () => (challenge.game.played ? "" : stepText("hint"));
  const play = challengeView(challenge, { onward, advice }, signal);

  function show() {
    const { number, isLast } = model;
    const { isSolved, position } = challenge;
    const isFinished = isSolved && isLast;
    const board = boardOf(position);
    const values = {
      number: index + 1,
      lessons: lessons.length,
      step: number,
      steps: steps.length,
    };
    setText(header.lead, t(isFinished ? "lesson.done" : "lesson.place", values));
    if (isSolved) fill(sentence, tick(), h("span", {}, stepText("done")));
    else fill(sentence, stepText("say"));
    const goal = Math.max(practice.goal, 2 * topTile(board));
    practiseStep.href = practiceAddress(board, CLASSIC, { goal });
    setText(onward, t(!isLast ? "lesson.continue" : following ? "lesson.next" : "lesson.play"));
    setShown(onward, isSolved);
    setShown(howTo, !isSolved && !index && number === 1);
    setShown(practiseStep, !isSolved && index);
    for (const part of [ending, practiseAll]) setShown(part, isFinished);
    setShown(play.aim, !isFinished);
    if (isSolved) onward.focus();
    else rememberAddress(addressOf(`/learn/lessons/${id}`, { step: number }));
    if (isFinished) throwConfetti(play.board.frame);
  }

  function goOn() {
    if (!challenge.isSolved) return;
    if (model.isLast) return following ? redirect(lessonAddress(following.id)) : go("#/");
    model.next();
    header.scrollIntoView({ block: "nearest" });
    announce(aimText(challenge.position));
  }

  model.listeners.add(show, signal);
  show();
  announce(sentences(stepText("say"), aimText(challenge.position)));
  const element = boardAndPanel(
    "learn lesson",
    header,
    play.board.element,
    play.pad,
    h(
      "div",
      { class: "card coach" },
      play.aim,
      sentence,
      howTo,
      ...play.feedback,
      ending,
      buttonRow(onward, practiseAll, ...play.hintAndUndo, practiseStep),
    ),
  );
  root.append(element);
}

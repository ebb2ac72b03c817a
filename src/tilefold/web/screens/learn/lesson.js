// A lesson: a sentence and a position at a time.

import { topTile } from "../../core/board.js";
import { Refusal } from "../../core/refusal.js";
import { CLASSIC } from "../../core/rules.js";
import { sentences, t } from "../../services/messages.js";
import { addressOf, go, redirect, rememberAddress } from "../../services/navigation.js";
import { practiceAddress } from "../../services/practice-address.js";
import { addProgress, loadProgress } from "../../services/storage/progress.js";
import { announce } from "../../widgets/announcer.js";
import { touchOnly } from "../../widgets/appearance.js";
import { button, buttonRow, linkButton, PRIMARY, QUIET } from "../../widgets/buttons.js";
import { throwConfetti } from "../../widgets/confetti.js";
import { fill, h, setShown, setText } from "../../widgets/dom.js";
import { boardAndPanel, headingWithLead, note } from "../../widgets/layout.js";
import { HOME, lessonAddress } from "./addresses.js";
import { aimText } from "./aim-text.js";
import { challenge } from "./challenge.js";
import { boardOf, lessonText, loadLessons } from "./data.js";
import { tick } from "./marks.js";

/** @param {import("./screen.js").Place} place */
export async function lessonView({ id, query, signal }) {
  const lessons = await loadLessons();
  signal.throwIfAborted();
  const index = lessons.findIndex((lesson) => lesson.id === id);
  if (index < 0) throw new Refusal("learn.missing");
  const lesson = lessons[index];
  const { practice, steps } = lesson;
  const following = lessons[index + 1];
  const saved = loadProgress("lessons").get(id);
  const asked = query.has("step") ? Number(query.get("step")) - 1 : saved?.done ? 0 : saved?.steps;
  const state = { step: asked && steps[asked] ? asked : 0 };
  const stepText = (/** @type {string} */ part) => lessonText(lesson, `${state.step + 1}.${part}`);
  const isLast = () => state.step === steps.length - 1;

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
  const play = challenge(
    steps[state.step],
    {
      // Only a step's first move is what its hint is about.
      missed: () => (play.isAtStart() ? stepText("hint") : ""),
      solved,
      afterwards: () => onward.focus(),
    },
    signal,
  );

  function show() {
    const step = steps[state.step];
    const board = boardOf(step);
    const values = { number: index + 1, step: state.step + 1, steps: steps.length };
    setText(header.lead, t("lesson.place", values));
    fill(sentence, stepText("say"));
    const goal = Math.max(practice.goal, 2 * topTile(board));
    practiseStep.href = practiceAddress(board, CLASSIC, { goal });
    setShown(howTo, !index && !state.step);
    setShown(practiseStep, index);
    for (const part of [onward, ending, practiseAll]) setShown(part, false);
    rememberAddress(addressOf(`/learn/lessons/${id}`, { step: state.step + 1 }));
  }

  function solved() {
    addProgress("lessons", { [id]: { steps: state.step + 1, done: isLast() } });
    fill(sentence, tick(), h("span", {}, stepText("done")));
    setText(onward, t(!isLast() ? "lesson.continue" : following ? "lesson.next" : "lesson.play"));
    for (const part of [howTo, practiseStep]) setShown(part, false);
    for (const part of [ending, practiseAll]) setShown(part, isLast());
    setShown(play.aim, !isLast());
    setShown(onward, true);
    onward.focus();
    if (!isLast()) return;
    setText(header.lead, t("lesson.done", { number: index + 1, lessons: lessons.length }));
    throwConfetti(play.board.frame);
  }

  function goOn() {
    if (!play.isSolved()) return;
    if (isLast()) return following ? redirect(lessonAddress(following.id)) : go("#/");
    play.start(steps[++state.step]);
    show();
    header.scrollIntoView({ block: "nearest" });
    announce(aimText(steps[state.step]));
  }

  show();
  announce(sentences(stepText("say"), aimText(steps[state.step])));
  return boardAndPanel(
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
      buttonRow(onward, practiseAll, ...play.helpers, practiseStep),
    ),
  );
}

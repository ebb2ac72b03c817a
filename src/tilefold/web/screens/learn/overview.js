// Learn's front page: what to do today, all that there is, and how far the player has come.

import { Refusal } from "../../core/refusal.js";
import { number, t } from "../../services/messages.js";
import { mistakeQueue } from "../../services/mistakes.js";
import { addressOf } from "../../services/navigation.js";
import { recentHabit } from "../../services/own-games.js";
import { onArchiveChanged } from "../../services/storage/archive.js";
import { isLessonDone, loadProgress } from "../../services/storage/progress.js";
import { autoReview, latestGames } from "../../widgets/auto-review.js";
import { BoardPicture } from "../../widgets/board-box.js";
import { h } from "../../widgets/dom.js";
import { drawing, icon } from "../../widgets/icons.js";
import { badge, column, heading } from "../../widgets/layout.js";
import { linkCard } from "../../widgets/link-card.js";
import { followProgress, refill } from "../../widgets/redraw.js";
import { tick } from "../../widgets/tick.js";
import { lessonAddress, MISTAKES, themeAddress } from "./addresses.js";
import { aimText } from "./aim-text.js";
import {
  boardOf,
  inTheme,
  isSolvedToday,
  lessonText,
  loadLessons,
  loadPuzzles,
  puzzleOfTheDay,
  unsolved,
} from "./data.js";
import { puzzleSkill } from "./difficulty.js";
import { readDrill, tallyText, targetText } from "./drill.js";
import { numberPicture } from "./numbers.js";
import { queueText } from "./queue-text.js";
import { habitCard, lessonFor, nextLesson } from "./start.js";

/** @import {Board} from "../../core/board.js" */
/** @import {Lesson, Puzzle} from "./data.js" */

/** In the order shown, each with the rank of its colour and its drawing.
 * @type {Record<string, [number, string]>} */
const THEMES = {
  make: [4, "M3 12h6M6 8l4 4-4 4M21 12h-6M18 8l-4 4 4 4"],
  lock: [5, "M6 11h12v9H6zM9 11V7a3 3 0 0 1 6 0v4"],
  room: [7, "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5"],
  hold: [8, "M4 4v16h16M8 10h6v6H8z"],
  corner: [9, "M4 4v16h16M18 6l-9 9M9 9v6h6"],
  survive: [10, "M3 12h4l3-7 4 14 3-7h4"],
};
const DRILLS_SHOWN = 3;

/** @param {Board} board */
const picture = (board) => new BoardPicture(board).element;

/** @param {number} share */
const bar = (share) => h("i", { class: "bar", "--share": share });

/** @param {HTMLElement} link a card @param {boolean} done */
function ticked(link, done) {
  if (done) link.lastChild?.replaceWith(tick());
  return link;
}

/** A large card. @param {string} href @param {Element} image @param {string[]} words */
function largeCard(href, image, ...[label, title, text]) {
  const link = linkCard(href, image, title, text);
  link.classList.add("feature");
  link.detail.parentElement?.prepend(h("small", {}, label));
  return link;
}

/** @param {Lesson} lesson */
const lessonPicture = ({ practice }) => numberPicture(boardOf(practice));

/** A habit's card, and the next lesson's unless the habit has one to take first. @param {Lesson[]} lessons */
function startCards(lessons) {
  const habit = recentHabit();
  const needed = habit && lessonFor(lessons, habit.kind);
  const card = needed && habitCard(habit, needed, isLessonDone(needed.id));
  const lesson = nextLesson(lessons);
  if (!lesson || (needed && !isLessonDone(needed.id))) return card ? [card] : [];
  const label = t(loadProgress("lessons").size ? "lesson.upNext" : "lesson.startHere");
  const words = [lessonText(lesson, "title"), lessonText(lesson, "rule")];
  const next = largeCard(lessonAddress(lesson.id), lessonPicture(lesson), label, ...words);
  return card ? [card, next] : [next];
}

/** @param {Puzzle[]} puzzles */
function dailyPuzzle(puzzles) {
  const puzzle = puzzleOfTheDay(puzzles);
  const done = isSolvedToday(puzzle);
  const words = [t("puzzle.daily"), aimText(puzzle), t(done ? "puzzle.today" : "puzzle.pitch")];
  return ticked(largeCard("#/learn/daily", numberPicture(boardOf(puzzle)), ...words), done);
}

/** @param {ReturnType<typeof mistakeQueue>} queue */
function ownMistakes(queue) {
  const [first] = queue.due;
  if (!first) return linkCard(MISTAKES, badge(6, icon("review")), t("mistakes"), queueText(queue));
  const words = [t("mistakes"), queueText(queue), t("mistakes.pitch")];
  return largeCard(MISTAKES, picture(boardOf(first[1])), ...words);
}

/** @param {Lesson[]} lessons */
function lessonCards(lessons) {
  const progress = loadProgress("lessons");
  return lessons.map((lesson, index) => {
    const { steps = 0, done = false } = progress.get(lesson.id) ?? {};
    const values = { step: steps + 1, count: lesson.steps.length };
    const text = t(done ? "lesson.finished" : steps ? "lesson.resume" : "lesson.steps", values);
    const title = `${index + 1}. ${lessonText(lesson, "title")}`;
    return ticked(linkCard(lessonAddress(lesson.id), lessonPicture(lesson), title, text), done);
  });
}

/** @param {Puzzle[]} all */
const themeCards = (all) =>
  Object.entries(THEMES).flatMap(([theme, [rank, path]]) => {
    const puzzles = inTheme(all, theme);
    if (!puzzles.length) return [];
    const [count, solved] = [puzzles.length, puzzles.length - unsolved(puzzles).length];
    const text = t("puzzle.count", { solved, count });
    const link = linkCard(
      themeAddress(theme),
      badge(rank, drawing(path)),
      t(`puzzles.${theme}`),
      text,
    );
    link.detail.after(bar(solved / count));
    return ticked(link, solved === count);
  });

function runCard() {
  const best = puzzleSkill().bestRun;
  const text = best ? t("run.best", { best }) : t("run.pitch");
  return linkCard("#/learn/run", badge(11, icon("flag")), t("run"), text);
}

function practiceCards() {
  const latest = [...loadProgress("practice")].slice(0, DRILLS_SHOWN).flatMap(([id, { tries }]) => {
    try {
      const { address, board, target } = readDrill(new URLSearchParams(id));
      return linkCard(address, picture(board), targetText(target), tallyText(Object.values(tries)));
    } catch (error) {
      // An id can be anything in a backup that was edited.
      if (error instanceof Refusal) return [];
      throw error;
    }
  });
  const editor = addressOf("/analysis", { edit: 1 });
  return [
    ...latest,
    linkCard(editor, badge(12, icon("edit")), t("practice.own"), t("practice.pitch")),
  ];
}

/** @param {[string, number, number][]} rows each a name, how many are done, and of how many */
const totals = (rows) =>
  rows
    .filter(([, , count]) => count)
    .map(([name, done, count]) =>
      h(
        "div",
        {},
        h("dt", {}, name),
        h("dd", {}, number(done), h("small", {}, ` / ${number(count)}`), bar(done / count)),
      ),
    );

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { parts: [unknownPlace] }, signal) {
  if (unknownPlace) throw new Refusal("learn.missing");
  const [lessons, puzzles] = await Promise.all([loadLessons(), loadPuzzles()]);
  signal.throwIfAborted();
  const summary = h("dl", { id: "progress", class: "card figures" });
  const [today, lessonList, themeList, drills] = ["today", "lessons", "themes", "drills"].map(
    (id) => h("div", { id, class: "cards" }),
  );

  function show() {
    const queue = mistakeQueue();
    const { due, waiting, mastered } = queue;
    const done = lessons.filter(({ id }) => isLessonDone(id)).length;
    refill(
      summary,
      ...totals([
        [t("learn.lessonsDone"), done, lessons.length],
        [t("learn.puzzlesSolved"), puzzles.length - unsolved(puzzles).length, puzzles.length],
        [t("learn.mistakesMastered"), mastered, mastered + due.length + waiting.length],
      ]),
    );
    const own = due.length > 0 && ownMistakes(queue);
    refill(today, ...startCards(lessons), own, dailyPuzzle(puzzles));
    refill(lessonList, ...lessonCards(lessons));
    refill(themeList, runCard(), ...themeCards(puzzles));
    refill(drills, !due.length && ownMistakes(queue), ...practiceCards());
  }

  followProgress(show, signal);
  const reviews = autoReview(latestGames, show, signal);
  onArchiveChanged(reviews.update, signal);
  reviews.update();
  // Once they are all done, the lessons go to the end.
  const allDone = lessons.every(({ id }) => isLessonDone(id));
  const lessonSection = [h("h2", {}, t("learn.lessons")), lessonList];
  const element = column(
    "learn overview",
    heading(t("nav.learn")),
    today,
    reviews.element,
    summary,
    ...(allDone ? [] : lessonSection),
    h("h2", {}, t("learn.puzzles")),
    themeList,
    h("h2", {}, t("practice")),
    drills,
    ...(allDone ? lessonSection : []),
  );
  root.append(element);
}

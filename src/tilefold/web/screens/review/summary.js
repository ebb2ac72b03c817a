// The game as a whole: the player's level, a habit, and what went well.

import { recurringHabit } from "../../coach/habits.js";
import { askReview } from "../../services/coach.js";
import { praiseText } from "../../services/coach-text.js";
import { isInMyGames } from "../../services/game-reference.js";
import { number, t } from "../../services/messages.js";
import { allSummaries, findGame } from "../../services/storage/archive.js";
import { linkButton } from "../../widgets/buttons.js";
import { h, setShown } from "../../widgets/dom.js";
import { habitLinks } from "../../widgets/habit-links.js";
import { card, figures, note } from "../../widgets/layout.js";

/** @import {HabitCounts} from "../../coach/habits.js" */
/** @import {Review} from "../../coach/review.js" */
/** @import {Game} from "../../core/game.js" */

const RECENT_GAMES = 5;
const LONGEST_RECENT = 3000;

/** By game and length; reviewing a game again would only give the same. @type {Map<string, HabitCounts>} */
const knownHabits = new Map();

/** The habit in the player's last finished games of this size. @param {Game} game @param {AbortSignal} signal */
async function recentHabit({ rules }, signal) {
  const recent = (await allSummaries())
    .filter(({ notes, header, over, played }) => {
      const own = notes.origin !== "import" && !header.assisted;
      return own && over && header.rules.size === rules.size && played <= LONGEST_RECENT;
    })
    .slice(0, RECENT_GAMES);
  if (recent.length < 2) return null;
  const counts = [];
  for (const { notes, board } of recent) {
    const key = `${notes.id} ${board}`;
    const saved = knownHabits.has(key) ? null : await findGame(notes.id);
    if (saved) knownHabits.set(key, (await askReview(saved.game, signal)).habits);
    counts.push(knownHabits.get(key) ?? {});
  }
  const habit = recurringHabit(counts);
  return habit && { ...habit, of: counts.length };
}

/** @param {string} title @param {import("../../widgets/dom.js").Child[]} content */
const part = (title, ...content) => h("div", { class: "part" }, h("h2", {}, title), ...content);

/** @typedef {{reference: string, game: Game, review: Review}} Subject */

/** @param {Subject} subject @param {AbortSignal} signal */
export function findingsCard({ reference, game, review: { habit, went_well } }, signal) {
  const here =
    habit && h("p", {}, t("habit.here", { what: t(`habit.${habit.kind}`), count: habit.count }));
  const habits = part(t("habit"), here, habit && habitLinks(habit.kind));
  const findings = card(
    habits,
    went_well.length > 0 &&
      part(t("praise"), ...went_well.map((praise) => h("p", {}, praiseText(praise)))),
  );
  setShown(habits, habit);
  setShown(findings, habit || went_well.length);
  if (!isInMyGames(reference)) return findings;
  recentHabit(game, signal).then(
    (found) => {
      if (!found) return;
      const lately = h("p", {}, t("habit.lately", { ...found, what: t(`habit.${found.kind}`) }));
      if (here && found.kind === habit.kind) here.after(lately);
      else habits.append(lately, habitLinks(found.kind));
      for (const element of [habits, findings]) setShown(element, true);
    },
    // The review is whole without it.
    () => {},
  );
  return findings;
}

/** @param {Subject} subject */
export function figuresCard({ reference, game, review: { level, grades } }) {
  const errors = ["inaccuracy", "mistake", "blunder"].map((grade) => [
    t(`grade.${grade}`),
    number(grades[grade]),
  ]);
  return card(
    level !== null &&
      h(
        "div",
        { id: "level" },
        figures([[t("review.level"), number(level)]]),
        note(t("review.levelNote")),
      ),
    figures([
      [t("score"), number(game.score)],
      [t("review.moves"), number(game.played)],
    ]),
    // With moves that are not graded, these would count only a part of the game.
    !grades.ungraded && figures(errors),
    linkButton(t("replay"), `#/games/${reference}`),
  );
}

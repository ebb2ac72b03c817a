// The game as a whole: luck against play, a habit, what went well, and the figures.

import { isError } from "../../coach/grades.js";
import { recurringHabit } from "../../coach/habits.js";
import { timeOf } from "../../core/game.js";
import { askReview } from "../../services/coach.js";
import { chanceText, praiseText } from "../../services/coach-text.js";
import { isInMyGames } from "../../services/game-reference.js";
import { number, percent, sentences, t } from "../../services/messages.js";
import { allSummaries, findGame } from "../../services/storage/archive.js";
import { linkButton } from "../../widgets/buttons.js";
import { h, setShown, setText } from "../../widgets/dom.js";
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

/** @param {NonNullable<Review["luck"]>} luck @param {number} goal */
function luckText({ kind, since, chance, worst_tile: tile }, goal) {
  const worst = tile &&
    kind !== "play" && {
      turn: number(tile.turn),
      tile: tile.value,
      from: chanceText(tile.before),
      to: chanceText(tile.after),
    };
  return sentences(
    t("luck.had", { turn: number(since), chance: chanceText(chance), goal }),
    t(`luck.${kind}`),
    worst ? t("luck.tile", worst) : "",
  );
}

/** @param {string} title @param {import("../../widgets/dom.js").Child[]} content */
const part = (title, ...content) => h("div", { class: "part" }, h("h2", {}, title), ...content);

/** @param {string} reference @param {Game} game @param {Review} review */
function hastePart(reference, game, { haste, moves }) {
  const [turn] = haste;
  const seconds = number(timeOf([game.turns[turn - 1]]) / 1000, { maximumFractionDigits: 2 });
  const values = { count: haste.length, errors: moves.filter(isError).length, seconds };
  return part(
    t("haste"),
    h("p", {}, t("haste.found", { ...values, turn: number(turn) })),
    linkButton(t("haste.show", { turn: number(turn) }), `#/games/${reference}/review?move=${turn}`),
  );
}

/** @param {{reference: string, game: Game, review: Review}} subject @param {AbortSignal} signal */
export function summaryCards({ reference, game, review }, signal) {
  const { luck, habit, haste, went_well, goal, accuracy, grades } = review;
  const lately = h("p");
  const habits = part(
    t("habit"),
    habit && h("p", {}, t("habit.here", { what: t(`habit.${habit.kind}`), count: habit.count })),
    lately,
  );
  const findings = card(
    luck && part(t("luck"), h("p", {}, luckText(luck, goal))),
    habits,
    haste.length > 0 && hastePart(reference, game, review),
    went_well.length > 0 &&
      part(t("praise"), ...went_well.map((praise) => h("p", {}, praiseText(praise)))),
  );
  setShown(habits, habit);
  setShown(findings, luck || habit || haste.length || went_well.length);
  if (isInMyGames(reference)) {
    recentHabit(game, signal).then(
      (found) => {
        if (!found) return;
        setText(
          lately,
          t("habit.lately", { what: t(`habit.${found.kind}`), games: found.games, of: found.of }),
        );
        for (const element of [habits, findings]) setShown(element, true);
      },
      // The review is whole without it.
      () => {},
    );
  }
  const errors = ["inaccuracy", "mistake", "blunder"].map((grade) => [
    t(`grade.${grade}`),
    number(grades[grade]),
  ]);
  return [
    findings,
    card(
      figures([
        [t("review.accuracy"), percent(accuracy / 100)],
        [t("score"), number(game.score)],
        [t("review.moves"), number(game.played)],
      ]),
      figures(errors),
      review.rough && note(t("review.rough")),
      linkButton(t("replay"), `#/games/${reference}`),
    ),
  ];
}

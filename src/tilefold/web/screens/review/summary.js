// The game as a whole: the player's level, a habit, and what went well.

import { isInMyGames } from "../../services/game-reference.js";
import { number, sentences, t } from "../../services/messages.js";
import { recentHabit } from "../../services/own-games.js";
import { autoReview, latestGames } from "../../widgets/auto-review.js";
import { linkButton } from "../../widgets/buttons.js";
import { praiseText } from "../../widgets/coach-text.js";
import { h, setShown } from "../../widgets/dom.js";
import { habitLinks } from "../../widgets/habit-links.js";
import { card, figures, note } from "../../widgets/layout.js";

/** @import {GameReview} from "./game-review.js" */

/** @param {string} title @param {import("../../widgets/dom.js").Child[]} content */
const part = (title, ...content) => h("div", { class: "part" }, h("h2", {}, title), ...content);

/** @param {GameReview} model @param {AbortSignal} signal */
export function findingsCard({ reference, review: { habit, went_well } }, signal) {
  const here =
    habit &&
    h("p", {}, sentences(t(`habit.${habit.kind}`), t("habit.here", { count: habit.count })));
  const habits = part(t("habit"), here, habit && habitLinks(habit.kind));
  const findings = card(
    habits,
    went_well.length > 0 &&
      part(t("praise"), ...went_well.map((praise) => h("p", {}, praiseText(praise)))),
  );
  setShown(habits, habit);
  setShown(findings, habit || went_well.length);
  if (!isInMyGames(reference)) return findings;
  function addRecentHabit() {
    const found = recentHabit();
    if (!found || found.of < 2) return;
    const often = t("habit.lately", { games: found.games, count: found.of });
    const lately = sentences(t(`habit.${found.kind}`), often);
    if (here && found.kind === habit.kind) here.after(h("p", {}, often));
    else habits.append(h("p", {}, lately), habitLinks(found.kind));
    for (const element of [habits, findings]) setShown(element, true);
  }
  // Its status is not shown, since the review is whole without the other games.
  autoReview(latestGames, () => {}, signal)
    .update()
    .then(addRecentHabit);
  return findings;
}

/** @param {GameReview} model */
export function figuresCard({ reference, game, review: { level, grades, moves } }) {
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
      [t("review.moves"), number(moves.length)],
    ]),
    // With moves that are not graded, these would count only a part of the game.
    moves.at(-1)?.grade !== "ungraded" && figures(errors),
    linkButton(t("replay"), `#/games/${reference}`),
  );
}

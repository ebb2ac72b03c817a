// The games that show how this player plays, and what their reviews say of the player.

import { recurringHabit } from "../coach/habits.js";
import { topTileIn } from "../core/played-board.js";
import { idsInProgress } from "./storage/in-progress.js";
import { addProgress, loadProgress } from "./storage/progress.js";

/** @import {Summary} from "./storage/archive.js" */
/** @import {Notes, Saved} from "./storage/saved-game.js" */

const PLAYED_FROM_THE_START = ["solo", "daily", "ranked", "seed"];
const GAMES_FOR_A_HABIT = 5;
// With more of its moves unchecked than this, a game's count of rescues says little.
const MOST_UNCHECKED = 0.1;

/** From the first move, with no help but that of "Coach me". @param {Notes} notes @param {boolean} assisted */
const isOwnPlay = ({ origin, coaching }, assisted) =>
  PLAYED_FROM_THE_START.includes(origin) && !(coaching ? coaching.hinted : assisted);

/** Those of the player's own that were lost, or won and then left. @param {Summary[]} games */
export function finishedGames(games) {
  const inProgress = idsInProgress();
  return games.filter(
    ({ notes, header, board, over }) =>
      isOwnPlay(notes, header.assisted) &&
      (over || (topTileIn(board) >= Number(header.rules.goal) && !inProgress.includes(notes.id))),
  );
}

/** Whether a game's count of rescues compares with others. @param {Notes} notes @param {number} played */
export const isCoachedThroughout = ({ origin, coaching }, played) =>
  origin === "solo" &&
  coaching &&
  !coaching.hinted &&
  coaching.unchecked <= MOST_UNCHECKED * played;

/** @param {Saved} saved @param {import("../coach/review.js").Review} review */
export function keepFigures({ notes, game }, review) {
  // A review without the server must not replace the strong player's.
  const isPartial = review.moves.at(-1)?.grade === "ungraded";
  if (isPartial && figuresOf([{ notes, played: game.played }])[0]) return;
  const isOwn = isOwnPlay(notes, game.assisted);
  const habits = Object.fromEntries(Object.entries(review.habits).filter(([, count]) => count));
  const figures = {
    accuracy: review.accuracy,
    moves: game.played,
    level: isOwn && !notes.coaching ? review.level : null,
    habits: isOwn && (game.over || game.won) ? habits : null,
    updated: notes.updated,
    at: Date.now(),
  };
  addProgress("reviews", { [notes.id]: figures });
}

/** Each game's figures, if it has been reviewed as it now stands.
 * @param {Pick<Summary, "notes" | "played">[]} games */
export function figuresOf(games) {
  const reviews = loadProgress("reviews");
  return games.map(({ notes, played }) => {
    const kept = reviews.get(notes.id);
    return kept?.moves === played && kept.updated === notes.updated ? kept : undefined;
  });
}

/** What recurs in the last reviewed games, and `of` how many those are. */
export function recentHabit() {
  const counts = [...loadProgress("reviews").values()]
    .sort((a, b) => b.updated - a.updated)
    .flatMap(({ habits }) => (habits ? [habits] : []))
    .slice(0, GAMES_FOR_A_HABIT);
  const habit = recurringHabit(counts);
  return habit && { ...habit, of: counts.length };
}

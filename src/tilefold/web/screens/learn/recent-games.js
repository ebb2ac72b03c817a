// Accuracy and top tile over the player's last finished games. The coach reviews any that it has
// not seen, which also finds their mistakes.

import { topTile } from "../../core/board.js";
import { isWon } from "../../core/rules.js";
import { askReview } from "../../services/coach.js";
import { language, percent, t } from "../../services/messages.js";
import { keepReview } from "../../services/mistakes.js";
import { loadBookmarks } from "../../services/storage/active-games.js";
import { allSummaries, findGame, onArchiveChanged } from "../../services/storage/archive.js";
import { loadProgress } from "../../services/storage/progress.js";
import { look } from "../../widgets/appearance.js";
import { fill, h, setShown, setText } from "../../widgets/dom.js";
import { card, figures, note } from "../../widgets/layout.js";
import { Status } from "../../widgets/status.js";
import { swatch } from "../../widgets/swatch.js";
import { boardOf } from "./data.js";
import { followProgress, refill } from "./redraw.js";

/** @import {Summary} from "../../services/storage/archive.js" */

const GAMES = 8;
// A longer game takes a while, so it is reviewed only when the player asks.
const LONGEST = 3000;
const PLAYED_FROM_THE_START = ["solo", "daily", "ranked", "seed"];

/** Oldest first, and all of the latest one's size, since sizes do not compare. */
async function recent() {
  const inProgress = Object.values(loadBookmarks().byRules);
  const own = (await allSummaries())
    .filter(({ notes, header }) => PLAYED_FROM_THE_START.includes(notes.origin) && !header.assisted)
    .filter(
      (game) =>
        game.over ||
        (isWon(game.header.rules, boardOf(game)) && !inProgress.includes(game.notes.id)),
    );
  const size = own[0]?.header.rules.size;
  return own
    .filter(({ header }) => header.rules.size === size)
    .slice(0, GAMES)
    .reverse();
}

/** From 0 to 1, if the game has been reviewed as it stands. @param {Summary} game */
function accuracyOf({ notes, played }) {
  const review = loadProgress("reviews").get(notes.id);
  return review?.moves === played ? review.accuracy / 100 : undefined;
}

/** @param {Summary} game */
function bar(game) {
  const [accuracy, top] = [accuracyOf(game), topTile(boardOf(game))];
  const text = accuracy === undefined ? "–" : percent(accuracy);
  const date = new Date(game.notes.updated).toLocaleDateString(language, { dateStyle: "medium" });
  const label = t("recent.game", { date, tile: look.name(top), accuracy: text });
  const link = { href: `#/games/${game.notes.id}/review`, "aria-label": label, title: label };
  const column = h("i", { "--share": accuracy ?? 0 });
  return h("li", {}, h("a", link, h("span", {}, text), column, swatch(look, top)));
}

/** @param {Summary[]} games */
function overall(games) {
  const known = games.flatMap((game) => accuracyOf(game) ?? []);
  const mean = known.length ? percent(known.reduce((a, b) => a + b) / known.length) : "–";
  const top = Math.max(...games.map((game) => topTile(boardOf(game))));
  return figures([
    [t("recent.accuracy"), mean],
    [t("recent.top"), look.name(top)],
  ]);
}

/** @param {() => void} onReviewed @param {AbortSignal} signal */
export function recentGames(onReviewed, signal) {
  /** @type {Summary[] | undefined} */
  let games;
  const status = new Status();
  const slot = h("div", { class: "slot" });
  const bars = h("ol", { id: "recent-games", "--count": GAMES, hidden: "" });
  const caption = note();

  function show() {
    if (!games) return;
    fill(slot, games.length > 0 && overall(games));
    refill(bars, ...games.map(bar));
    setShown(bars, games.length);
    setText(caption, t(games.length ? "recent.caption" : "recent.none"));
  }

  async function update() {
    const found = await recent();
    games = found;
    show();
    for (const summary of [...found].reverse()) {
      if (accuracyOf(summary) !== undefined || summary.played > LONGEST) continue;
      const saved = await findGame(summary.notes.id);
      if (games !== found) return;
      if (!saved) continue;
      keepReview(saved.notes.id, saved.game.rules, await askReview(saved.game, signal));
      show();
      onReviewed();
    }
  }

  const refresh = () => status.run(update, t("recent.working"));
  followProgress(show, signal);
  onArchiveChanged(refresh, signal);
  refresh();
  return card(slot, bars, caption, status.element);
}

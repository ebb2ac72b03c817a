// At the end of a coached game: its rescues beside those of the coached games before it.

import { topTile } from "../../core/board.js";
import { rulesKey } from "../../core/rules.js";
import { number, t } from "../../services/messages.js";
import { isCoachedThroughout } from "../../services/own-games.js";
import { allSummaries, findGame } from "../../services/storage/archive.js";
import { look } from "../../widgets/appearance.js";
import { h } from "../../widgets/dom.js";
import { namedSwatch } from "../../widgets/swatch.js";

/** @import {Notes} from "../../services/storage/saved-game.js" */
/** @typedef {{tile: number, rescues: number}} Result */

const EARLIER_GAMES = 3;

/**
 * @param {{notes: Notes, game: import("../../core/game.js").Game}} saved
 * @param {boolean} untilWin whether to leave out what came after the goal @returns {Result}
 */
function resultOf({ notes, game }, untilWin) {
  const win = untilWin && game.won && game.tops.find(({ tile }) => tile === game.rules.goal);
  const rescuedAt = notes.coaching?.rescuedAt ?? [];
  return win
    ? { tile: win.tile, rescues: rescuedAt.filter((turn) => turn < win.turn).length }
    : { tile: topTile(game.board), rescues: rescuedAt.length };
}

/** What has got better, if anything. @param {Result} now @param {Result[]} earlier newest first */
function progressText(now, earlier) {
  const count = (earlier.find(({ tile }) => tile === now.tile)?.rescues ?? 0) - now.rescues;
  if (count > 0) return t("history.fewer", { count, tile: look.name(now.tile) });
  return now.tile > earlier[0].tile ? t("history.further") : "";
}

/** Nothing, if there is no game like this one. @param {import("../../services/session.js").Session} session */
export async function rescueHistory({ notes, game, justWon }) {
  if (!isCoachedThroughout(notes, game.played)) return [];
  const now = resultOf({ notes, game }, false);
  const alike = (await allSummaries()).filter(
    (other) =>
      other.notes.id !== notes.id &&
      rulesKey(other.header.rules) === rulesKey(game.rules) &&
      other.notes.coaching?.strict === notes.coaching?.strict &&
      isCoachedThroughout(other.notes, other.played),
  );
  /** @type {Result[]} */
  const earlier = [];
  for (const summary of alike) {
    const saved = await findGame(summary.notes.id);
    // A game that was left half way would look as if it had needed few.
    if (saved?.game.over || saved?.game.won) earlier.push(resultOf(saved, justWon));
    if (earlier.length === EARLIER_GAMES) break;
  }
  if (!earlier.length) return [];
  const items = [now, ...earlier].map(({ tile, rescues }, at) =>
    h(
      "li",
      { "aria-current": !at && "true" },
      namedSwatch(look, tile),
      h("b", { "aria-hidden": "true" }, number(rescues)),
      h("span", { class: "unseen" }, t("rescues", { count: rescues })),
    ),
  );
  return [
    h("ol", { "aria-label": t("history") }, ...items.reverse()),
    h("p", { class: "note" }, progressText(now, earlier) || t("history")),
  ];
}

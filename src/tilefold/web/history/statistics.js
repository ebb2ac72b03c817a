// How the player does under each set of rules.

import { parseBoard, topTile } from "../core/board.js";
import { rulesKey } from "../core/rules.js";
import { loadBookmarks } from "../storage/desk.js";
import { field, figures, h, number, percent, redraw, select, toggle } from "../ui/controls.js";
import { t } from "../ui/messages.js";
import { namedSwatch } from "../ui/preview.js";
import { rulesText } from "../ui/rules-text.js";
import { lineChart } from "./chart.js";

/** @import {Summary} from "../storage/shelf.js" */
/** @import {Look} from "../ui/board-view.js" */

const TOP_TILES = 6;

/** @param {HTMLElement} panel @param {Summary[]} games newest first @param {Look} look */
export function statistics(panel, games, look) {
  if (!games.length) return panel.append(h("p", { class: "note" }, t("games.count", { count: 0 })));
  const inProgress = Object.values(loadBookmarks().byRules);
  const isOwn = (/** @type {Summary} */ { notes, header, over }) =>
    !notes.practice && !header.assisted && (over || !inProgress.includes(notes.id));
  const byRules = Map.groupBy(games, ({ header }) => rulesKey(header.rules));
  /** @type {[string, string][]} */
  const options = [...byRules].map(([key, [{ header }]]) => [key, rulesText(header.rules)]);

  /** @param {string} key @param {boolean} [wanted] whether to count every game */
  function show(key, wanted) {
    const played = byRules.get(key) ?? [];
    const everything = wanted || !played.some(isOwn);
    redraw(
      panel,
      field(t("statistics.rules"), select(options, key, show)),
      ...report(everything ? played : played.filter(isOwn), look),
      played.some(isOwn) &&
        !played.every(isOwn) &&
        toggle(t("statistics.everything"), everything, (on) => show(key, on)),
    );
  }
  show(options[0][0]);
}

/** @param {Summary[]} games @param {Look} look */
function report(games, look) {
  const tops = games.map(({ board }) => topTile(/** @type {any} */ (parseBoard(board))));
  const scores = games.map(({ score }) => score).reverse();
  const { goal } = games[0].header.rules;
  const reaching = (/** @type {number} */ tile) =>
    tops.filter((top) => top >= tile).length / tops.length;
  const rates = [...new Set(tops)]
    .sort((a, b) => b - a)
    .slice(0, TOP_TILES)
    .map((tile) =>
      h(
        "li",
        { "--share": reaching(tile) },
        ...namedSwatch(look, tile),
        h("span", { class: "bar" }),
        percent(reaching(tile)),
      ),
    );
  return [
    figures([
      [t("statistics.games"), number(games.length)],
      [t("statistics.won"), goal === "endless" ? "–" : percent(reaching(goal))],
      [t("statistics.mean"), number(Math.round(scores.reduce((a, b) => a + b) / scores.length))],
      [t("best"), number(scores.reduce((a, b) => Math.max(a, b)))],
    ]),
    scores.length > 1 && lineChart(scores, t("statistics.chart")).element,
    h("h3", {}, t("statistics.tiles")),
    h("ol", { class: "rates" }, ...rates),
  ];
}

// The figures and charts of the statistics.

import { layoutText } from "../../services/layouts.js";
import { number, percent, t } from "../../services/messages.js";
import { addressOf, rememberAddress } from "../../services/navigation.js";
import { rulesText } from "../../services/rules-text.js";
import { onArchiveChanged } from "../../services/storage/archive.js";
import { look } from "../../widgets/appearance.js";
import { autoReview } from "../../widgets/auto-review.js";
import { lineChart } from "../../widgets/chart.js";
import { field, select, toggle } from "../../widgets/controls.js";
import { fill, h, setShown } from "../../widgets/dom.js";
import { gamesHeader } from "../../widgets/games-header.js";
import { card, column, figures, note } from "../../widgets/layout.js";
import { followProgress } from "../../widgets/redraw.js";
import { Status } from "../../widgets/status.js";
import { namedSwatch } from "../../widgets/swatch.js";
import { progressCard } from "./progress.js";

/** @import {Counted, Statistics} from "./statistics.js" */

const TOP_TILES = 6;

/** @param {Statistics} statistics @param {AbortSignal} signal */
export function statisticsView(statistics, signal) {
  const status = new Status();
  const rules = select((/** @type {string} */ key) => choose({ rules: key }));
  const rulesField = field(t("statistics.rules"), rules);
  const everything = toggle(t("statistics.everything"), (on) => choose({ everything: on }));
  const report = h("div", { class: "stack" });
  const showCharts = () => charts.show(statistics.recent);
  const reviews = autoReview(() => statistics.recent, showCharts, signal);
  const charts = progressCard(reviews.element);

  /** @param {Parameters<Statistics["choose"]>[0]} changes */
  function choose(changes) {
    statistics.choose(changes);
    const { rules, everything } = statistics;
    rememberAddress(
      addressOf("/games/statistics", { rules, everything: everything ? 1 : undefined }),
    );
  }

  function show() {
    const { rulesPlayed, counted, recent } = statistics;
    showCharts();
    reviews.update();
    rules.show(
      [...rulesPlayed].map(([key, played]) => [
        key,
        rulesText(played) + (played.blocks ? ` (${layoutText(played)})` : ""),
      ]),
      statistics.rules,
    );
    setShown(rulesField, rulesPlayed.size);
    everything.input.checked = statistics.everything;
    setShown(everything, statistics.hasOthers);
    if (counted.length) fill(report, ...reportOn(counted, statistics.best));
    else fill(report, note(t(recent.length ? "statistics.noTotals" : "statistics.none")));
  }

  /** @param {number} done */
  const showProgress = (done) => status.busy(t("games.reading", { done: percent(done) }));
  const refresh = () => status.run(() => statistics.load(showProgress), t("loading"));

  for (const control of [rulesField, everything]) setShown(control, false);
  statistics.listeners.add(show, signal);
  followProgress(showCharts, signal);
  onArchiveChanged(refresh, signal);
  const top = [...gamesHeader("#/games/statistics"), status.element, rulesField];
  return Object.assign(column("statistics", ...top, charts, report, everything), { refresh });
}

/** @param {Counted[]} games newest first @param {number} best as the Play screen shows it */
function reportOn(games, best) {
  const tops = games.map(({ top }) => top);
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
        namedSwatch(look, tile),
        h("i", { class: "bar" }),
        percent(reaching(tile)),
      ),
    );
  return [
    card(
      figures([
        [t("statistics.games"), number(games.length)],
        [t("statistics.won"), goal === "endless" ? "–" : percent(reaching(goal))],
        [t("statistics.mean"), number(Math.round(scores.reduce((a, b) => a + b) / scores.length))],
        [t("best"), number(best)],
      ]),
      scores.length > 1 && lineChart(scores, t("statistics.chart")).element,
    ),
    card(h("h2", {}, t("statistics.tiles")), h("ol", { class: "rates" }, ...rates)),
  ];
}

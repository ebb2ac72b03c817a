// How the player does under each set of rules.

import { topTileIn } from "../../core/played-board.js";
import { rulesKey } from "../../core/rules.js";
import { layoutText } from "../../services/layouts.js";
import { number, percent, t } from "../../services/messages.js";
import { addressOf, rememberAddress } from "../../services/navigation.js";
import { finishedGames } from "../../services/own-games.js";
import { pauseIfDue } from "../../services/pauses.js";
import { rulesText } from "../../services/rules-text.js";
import { allSummaries, onArchiveChanged } from "../../services/storage/archive.js";
import { bestScore } from "../../services/storage/bests.js";
import { idsInProgress } from "../../services/storage/in-progress.js";
import { whyNoBest } from "../../services/storage/saved-game.js";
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
import { gamesShown, progressCard } from "./progress.js";

/** @import {Summary} from "../../services/storage/archive.js" */

/** @typedef {Summary & {key: string, top: number}} Counted with its rules' key, and its top tile */

const TOP_TILES = 6;

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { session, query }, signal) {
  const state = {
    /** Newest first. @type {Counted[]} */
    games: [],
    /** Those in the progress view. @type {Summary[]} */
    recent: [],
    rules: query.get("rules") ?? "",
    everything: query.has("everything"),
  };
  const status = new Status();
  const rules = select((/** @type {string} */ key) => choose({ rules: key }));
  const rulesField = field(t("statistics.rules"), rules);
  const everything = toggle(t("statistics.everything"), (on) => choose({ everything: on }));
  const report = h("div", { class: "stack" });
  const showProgress = () => progress.show(state.recent);
  const reviews = autoReview(() => state.recent, showProgress, signal);
  const progress = progressCard(reviews.element);

  /** @param {Partial<typeof state>} changes */
  function choose(changes) {
    Object.assign(state, changes);
    rememberAddress(
      addressOf("/games/statistics", {
        rules: state.rules,
        everything: state.everything ? 1 : undefined,
      }),
    );
    show();
  }

  function show() {
    const names = new Map(state.games.map(({ key, header }) => [key, header.rules]));
    if (!names.has(state.rules)) state.rules = [...names.keys()].at(0) ?? "";
    const inProgress = idsInProgress();
    const played = state.games.filter(({ key }) => key === state.rules);
    const own = played.filter(
      ({ notes, header, over, played }) =>
        // With no move on the board, it is a new game that was taken back.
        played && !whyNoBest(notes, header.assisted) && (over || !inProgress.includes(notes.id)),
    );
    state.recent = gamesShown(finishedGames(played));
    showProgress();
    reviews.update();
    const counted = state.everything ? played : own;
    rules.show(
      [...names].map(([key, named]) => [
        key,
        rulesText(named) + (named.blocks ? ` (${layoutText(named)})` : ""),
      ]),
      state.rules,
    );
    setShown(rulesField, names.size);
    everything.input.checked = state.everything;
    setShown(everything, own.length < played.length);
    fill(
      report,
      ...(counted.length
        ? reportOn(counted, bestScore(state.rules))
        : [note(t(state.recent.length ? "statistics.noTotals" : "statistics.none"))]),
    );
  }

  const refresh = () =>
    status.run(async () => {
      const games = [];
      const summaries = await allSummaries((done) =>
        status.busy(t("games.reading", { done: percent(done) })),
      );
      for (const game of summaries) {
        games.push({ ...game, key: rulesKey(game.header.rules), top: topTileIn(game.board) });
        await pauseIfDue();
      }
      state.games = games;
      show();
    }, t("loading"));

  for (const control of [rulesField, everything]) setShown(control, false);
  root.append(
    column(
      "statistics",
      ...gamesHeader("#/games/statistics"),
      status.element,
      rulesField,
      progress,
      report,
      everything,
    ),
  );
  followProgress(showProgress, signal);
  onArchiveChanged(refresh, signal);
  session.listeners.add(refresh, signal);
  await refresh();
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

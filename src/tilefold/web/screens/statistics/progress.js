// The player's last finished games, a column each: the level of those played alone, and the rescues
// of the coached ones, each over the tile that was reached.

import { isClassic, isExpert } from "../../coach/advice.js";
import { topTile } from "../../core/board.js";
import { asBoard } from "../../core/played-board.js";
import { locale, number, t } from "../../services/messages.js";
import { figuresOf } from "../../services/own-games.js";
import { look } from "../../widgets/appearance.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { note } from "../../widgets/layout.js";
import { refill } from "../../widgets/redraw.js";
import { swatch } from "../../widgets/swatch.js";
import { isCoached } from "./statistics.js";

/** @import {Summary} from "../../services/storage/archive.js" */
/** @typedef {{game: Summary, value: number | null, words: string}} Column */

// One game's level is noisy, and this many are enough to rank players.
const GAMES_FOR_A_LEVEL = 3;

/** @param {Column} column @param {number} most the value of a full bar */
function columnOf({ game: { notes, board }, value, words }, most) {
  const top = topTile(asBoard(board));
  const date = new Date(notes.updated).toLocaleDateString(locale, { dateStyle: "medium" });
  const label = t("progress.game", { date, tile: look.name(top), words });
  const link = { href: `#/games/${notes.id}/review`, "aria-label": label, title: label };
  const short = value === null ? "–" : number(value, { notation: "compact" });
  const bar = h("i", { "--share": (value ?? 0) / most, class: notes.coaching?.strict && "strict" });
  return h("li", {}, h("a", link, h("span", { dir: "auto" }, short), bar, swatch(look, top)));
}

/** @param {string} id */
function chart(id) {
  const [title, figure, caption, list] = [h("h2"), h("b"), note(), h("ol")];
  const element = h(
    "section",
    { id, class: "over-time", hidden: "" },
    h("header", {}, title, figure),
    caption,
    h("div", {}, list),
  );
  /** @param {Column[]} columns newest first @param {string[]} words its title, figure and caption */
  function show(columns, ...words) {
    for (const [at, part] of [title, figure, caption].entries()) setText(part, words[at]);
    const most = Math.max(1, ...columns.map(({ value }) => value ?? 0));
    refill(list, ...columns.map((column) => columnOf(column, most)).reverse());
    setShown(element, columns.length);
  }
  return Object.assign(element, { show });
}

/** @param {ReturnType<typeof chart>} view @param {Summary[]} games */
function showLevels(view, games) {
  const levels = figuresOf(games).map((figures) => figures?.level ?? null);
  const columns = games.map((game, at) => {
    const value = levels[at];
    const words = t(value === null ? "progress.noLevel" : "progress.ofLevel", {
      level: number(value ?? 0),
    });
    return { game, value, words };
  });
  // Leaving out a player's best games would give too low a level.
  const awaitsStrong = games
    .slice(0, GAMES_FOR_A_LEVEL)
    .some(({ board }, at) => levels[at] === null && isExpert(asBoard(board)));
  if (awaitsStrong) return view.show(columns, t("progress.level"), "", t("progress.level.expert"));
  const latest = levels.flatMap((level) => level ?? []).slice(0, GAMES_FOR_A_LEVEL);
  const mean = latest.reduce((a, b) => a * b, 1) ** (1 / latest.length);
  const figure = latest.length ? number(mean, { maximumSignificantDigits: 2 }) : "";
  const caption = t(latest.length ? "progress.level.help" : "progress.level.none", {
    count: latest.length,
  });
  view.show(columns, t("progress.level"), figure, caption);
}

/** Under rules that have no level. @param {ReturnType<typeof chart>} view @param {Summary[]} games */
function showScores(view, games) {
  const columns = games.map((game) => {
    return { game, value: game.score, words: t("progress.ofScore", { score: number(game.score) }) };
  });
  view.show(columns, t("score"), "", "");
}

/** @param {ReturnType<typeof chart>} view @param {Summary[]} games */
function showRescues(view, games) {
  const columns = games.map((game) => {
    const { rescues: count = 0, coaching } = game.notes;
    const words = t(coaching?.strict ? "progress.ofStrict" : "progress.ofRescues", { count });
    return { game, value: count, words };
  });
  const hasStrict = games.some(({ notes }) => notes.coaching?.strict);
  const caption = t(hasStrict ? "progress.rescues.strict" : "progress.rescues.help");
  view.show(columns, t("progress.rescues"), number(columns[0]?.value ?? 0), caption);
}

/** @param {HTMLElement} status of the reviews that it waits for */
export function progressCard(status) {
  const [alone, coached] = [chart("levels"), chart("rescues")];
  const parts = [alone, coached, note(t("progress.how")), status];
  const element = h("div", { id: "over-time", class: "card", hidden: "" }, ...parts);
  /** @param {Summary[]} games newest first, all under the same rules */
  function show(games) {
    const hasLevels = games.every(({ header }) => isClassic(header.rules));
    const own = games.filter((game) => !isCoached(game));
    (hasLevels ? showLevels : showScores)(alone, own);
    showRescues(coached, games.filter(isCoached));
    setShown(element, games.length);
  }
  return Object.assign(element, { show });
}

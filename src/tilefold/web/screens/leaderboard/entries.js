// The rows of a leaderboard.

import { rivalName } from "../../services/ladder.js";
import { number, t } from "../../services/messages.js";
import { go } from "../../services/navigation.js";
import { look } from "../../widgets/appearance.js";
import { iconButton } from "../../widgets/buttons.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { icon } from "../../widgets/icons.js";
import { keptRows } from "../../widgets/kept-rows.js";
import { note } from "../../widgets/layout.js";
import { swatch } from "../../widgets/swatch.js";

/** @import {Status} from "../../widgets/status.js" */
/** @typedef {{rank: number, nickname: string, score: number, top_tile: number, match: string, sealed: boolean, you: boolean}} Entry */

/** @param {Entry} entry @param {Status} status */
function entryRow({ score, top_tile, match, sealed, you }, status) {
  const watch = () => (sealed ? status.say(t("daily.sealed")) : go(`#/games/entry.${match}`));
  const [rank, name] = [h("span"), h("bdi")];
  const element = h(
    "li",
    { class: you && "you" },
    rank,
    swatch(look, top_tile),
    name,
    h("b", {}, number(score)),
    iconButton(sealed ? "lock" : "play", t("replay"), watch),
  );
  /** @param {Entry} now */
  function show(now) {
    setText(rank, number(now.rank));
    setText(name, now.nickname);
  }
  return { element, show };
}

/** @param {Status} status */
export function entryList(status) {
  const element = h("ol", { class: "entries" });
  const keyOf = (/** @type {Entry} */ { match, sealed }) => `${match} ${sealed}`;
  const showRows = keptRows(element, keyOf, (entry) => entryRow(entry, status));
  /** @param {{top: Entry[], own: Entry | null}} leaderboard */
  const show = ({ top, own }) => showRows(own && !top.some(({ you }) => you) ? [...top, own] : top);
  return Object.assign(element, { show });
}

/** @typedef {{level: number, score: number, top_tile: number}} RivalResult */

/** @param {RivalResult} result */
function rivalRow({ level, score, top_tile }) {
  const name = h("bdi", {}, t("race.computer", { name: rivalName(level) }));
  const element = h(
    "li",
    {},
    icon("computer"),
    swatch(look, top_tile),
    name,
    h("b", {}, number(score)),
  );
  return { element, show() {} };
}

/** The computer rivals' results on today's tiles, apart from the people's. */
export function rivalList() {
  const list = h("ol", { class: "entries" });
  const element = h("div", { id: "daily-rivals", class: "stack" }, note(t("daily.rivals")), list);
  const showRows = keptRows(list, ({ level, score }) => `${level} ${score}`, rivalRow);
  /** @param {RivalResult[]} results */
  function show(results) {
    setShown(element, results.length);
    showRows(results);
  }
  return Object.assign(element, { show });
}

// The rows of a leaderboard.

import { number, t } from "../../services/messages.js";
import { go } from "../../services/navigation.js";
import { look } from "../../widgets/appearance.js";
import { iconButton } from "../../widgets/buttons.js";
import { h, setText } from "../../widgets/dom.js";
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
  return { element, rank, name };
}

/** A row that stays is never rebuilt, so an update leaves the focus where it is. @param {Status} status */
export function entryList(status) {
  const element = h("ol", { class: "entries" });
  /** @type {Map<string, ReturnType<typeof entryRow>>} */
  let rows = new Map();

  /** @param {{top: Entry[], own: Entry | null}} leaderboard */
  function show({ top, own }) {
    const before = rows;
    rows = new Map();
    for (const entry of own && !top.some(({ you }) => you) ? [...top, own] : top) {
      const key = `${entry.match} ${entry.sealed}`;
      const row = before.get(key) ?? entryRow(entry, status);
      setText(row.rank, number(entry.rank));
      setText(row.name, entry.nickname);
      rows.set(key, row);
    }
    for (const [key, row] of before) if (!rows.has(key)) row.element.remove();
    for (const [at, row] of [...rows.values()].entries()) {
      const there = element.children.item(at);
      if (there !== row.element) element.insertBefore(row.element, there);
    }
  }
  return Object.assign(element, { show });
}

// The rows of a leaderboard.

import { number, t } from "../../services/messages.js";
import { go } from "../../services/navigation.js";
import { look } from "../../widgets/appearance.js";
import { iconButton } from "../../widgets/buttons.js";
import { h } from "../../widgets/dom.js";
import { swatch } from "../../widgets/swatch.js";

/** @typedef {{rank: number, nickname: string, score: number, top_tile: number, match: string, sealed: boolean, you: boolean}} Entry */

/** @param {{top: Entry[], own: Entry | null}} leaderboard @param {import("../../widgets/status.js").Status} status */
export function entryRows({ top, own }, status) {
  const entries = own && !top.some((entry) => entry.you) ? [...top, own] : top;
  return entries.map(({ rank, nickname, score, top_tile, match, sealed, you }) => {
    const watch = () => (sealed ? status.say(t("daily.sealed")) : go(`#/games/entry.${match}`));
    return h(
      "li",
      { class: you && "you" },
      h("span", {}, number(rank)),
      swatch(look, top_tile),
      h("bdi", {}, nickname),
      h("b", {}, number(score)),
      iconButton(sealed ? "lock" : "play", t("replay"), watch),
    );
  });
}

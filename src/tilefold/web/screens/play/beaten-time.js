// What the card of a win says of a time that beats the player's best.

import { topTile } from "../../core/board.js";
import { splitsOf } from "../../core/splits.js";
import { bestSplits } from "../../services/best-splits.js";
import { t } from "../../services/messages.js";
import { gapTime } from "./clock.js";

/** "" unless an earlier game was slower to this tile. @param {string} id @param {import("../../core/game.js").Game} game */
export async function beatenTime(id, game) {
  const tile = topTile(game.board);
  const time = splitsOf(game)[tile];
  const gain = (await bestSplits(id, game.rules))[tile] - time;
  return gain > 0 ? t("clock.beaten", { time: gapTime(gain) }) : "";
}

// The player's quickest time to each tile. It is read from their games, so it needs no store.

import { rulesKey } from "../core/rules.js";
import { allSummaries } from "./storage/archive.js";
import { whyNoBest } from "./storage/saved-game.js";

/**
 * Among the other games under these rules that could set a best score.
 * @param {string} id @param {import("../core/rules.js").Rules} rules
 */
export async function bestSplits(id, rules) {
  /** @type {import("../core/splits.js").Splits} */
  const best = {};
  for (const { notes, header, splits } of await allSummaries()) {
    const counts = notes.id !== id && !whyNoBest(notes, header.assisted);
    if (!counts || rulesKey(header.rules) !== rulesKey(rules)) continue;
    for (const [tile, time] of Object.entries(splits ?? {})) {
      best[Number(tile)] = Math.min(time, best[Number(tile)] ?? Infinity);
    }
  }
  return best;
}

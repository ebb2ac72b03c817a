// What the player hears and feels of a game.

import { rankOf, topTile } from "../core/board.js";
import { followSettings, settings } from "../services/storage/settings.js";

/** @typedef {"slide" | "merge" | "blocked" | "power" | "earn" | "top" | "best" | "win" | "loss"} Moment */

/** In milliseconds, on and off. An ordinary move is not felt. @type {Partial<Record<Moment, number[]>>} */
const VIBRATIONS = {
  blocked: [8],
  power: [14],
  earn: [10, 40, 18],
  top: [18],
  best: [12, 50, 12],
  win: [30, 60, 30, 60, 80],
  loss: [40],
};
// From this tile up, a new top tile has its own sound.
const NOTABLE = 128;

/** @type {Promise<typeof import("./sound.js") | undefined> | undefined} */
let sound;

followSettings(() => {
  if (settings.sound) sound ??= import("./sound.js").catch(() => undefined);
});

/** @param {Moment} moment @param {number} [tile] the largest that was made */
export function playFeedback(moment, tile = 4) {
  if (settings.sound) sound?.then((module) => module?.playSound(moment, rankOf(tile)));
  const pattern = VIBRATIONS[moment];
  // A browser complains of a vibration before the first tap.
  if (pattern && settings.vibration && navigator.userActivation?.hasBeenActive) {
    navigator.vibrate?.(pattern);
  }
}

/** @param {Pick<import("../core/game.js").Step, "before" | "board" | "merged" | "targets" | "earned">} step @returns {[Moment, number]} */
export function momentOf({ before, board, merged, targets, earned }) {
  if (targets) return ["power", 2];
  const made = Math.max(0, ...merged.map((cell) => board.cells[cell]));
  if (!made) return ["slide", 2];
  if (earned?.length) return ["earn", made];
  return [made >= NOTABLE && made > topTile(before) ? "top" : "merge", made];
}

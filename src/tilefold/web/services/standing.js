// How the player stands in the daily challenge or in ranked games.

import { askAsPlayer } from "./player.js";

/** @typedef {{id: string, day: string, score: number | null, top_tile: number}} Attempt */
/** @typedef {{today: string, current: Attempt | null, toPost: Attempt | null, streak: number}} Standing */

/** The date in UTC, by this device's clock. */
export const dayHere = () => new Date().toISOString().slice(0, 10);

/** @param {string} mode "daily", or a size @returns {Promise<Standing>} */
export async function standingIn(mode) {
  const { today, latest, to_post, streak } = await askAsPlayer("GET", `attempts/${mode}`);
  const current = mode !== "daily" || latest?.day === today ? latest : null;
  return { today, current, toPost: to_post, streak };
}

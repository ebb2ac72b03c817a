// How the player stands in the daily challenge or in ranked games.

import { number, sentences, t } from "./messages.js";
import { askAsPlayer } from "./player.js";

/** @typedef {{id: string, day: string, score: number | null, top_tile: number}} Attempt */
/** @typedef {{current: Attempt | null, unposted: Attempt | null, streak: number}} Standing */

/** @param {string} mode "daily", or a size @returns {Promise<Standing>} */
export async function standingIn(mode) {
  const { today, latest, unposted, streak } = await askAsPlayer("GET", `attempts/${mode}`);
  return { current: mode !== "daily" || latest?.day === today ? latest : null, unposted, streak };
}

export async function dailySummary() {
  const { current, streak } = await standingIn("daily");
  const score = current?.score ?? null;
  const state = score !== null ? "daily.done" : current ? "daily.going" : "daily.open";
  if (!current && !streak) return t("daily.pitch");
  return sentences(
    t(state, { score: number(score ?? 0) }),
    streak > 0 && t("daily.days", { streak }),
  );
}

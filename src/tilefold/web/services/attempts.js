// The player's daily and ranked games on the server, which calls them attempts.

import { home } from "./files/links.js";
import { number, t } from "./messages.js";
import { askAsPlayer, storedPlayer } from "./player.js";
import { hasServer } from "./site.js";
import { includeDailyStreak, streak } from "./streak.js";

/** @typedef {{id: string, day: string, score: number | null, top_tile: number}} Attempt */
/** @typedef {{today: string, current: Attempt | null, toPost: Attempt | null, streak: number, isUsed: boolean}} AttemptStatus
 * `isUsed` if today's daily game was played and then deleted */

/** The date in UTC, by this device's clock. */
export const utcDay = () => new Date().toISOString().slice(0, 10);

/** @param {string} mode "daily", or a size @returns {Promise<AttemptStatus>} */
export async function attemptStatus(mode) {
  const answer = await askAsPlayer("GET", `attempts/${mode}`);
  const { today, latest, to_post, streak: dailies, tried_today } = answer;
  const current = mode !== "daily" || latest?.day === today ? latest : null;
  if (mode === "daily") includeDailyStreak(dailies, Boolean(current?.score));
  const isUsed = mode === "daily" && tried_today && !current;
  return { today, current, toPost: to_post, streak: streak(), isUsed };
}

/** A list of the player's; empty, with nothing asked, for one who has never been online. @param {string} route */
const ownList = async (route) => (hasServer && storedPlayer() ? askAsPlayer("GET", route) : []);

/** `mode` is the size. @returns {Promise<{id: string, mode: string}[]>} */
export const unfinishedRanked = async () =>
  (await ownList("attempts")).filter(
    (/** @type {any} */ { mode, score }) => mode !== "daily" && score === null,
  );

/** @returns {Promise<{id: string}[]>} */
export const openRaces = () => ownList("matches");

/** What a player sends to friends. @param {Omit<Attempt, "id">} attempt @param {number} streak */
export function dailyResultText({ day, score, top_tile }, streak) {
  const values = { day, score: number(score ?? 0), tile: top_tile, count: streak };
  return `${t("daily.result", values)}\n${home()}`;
}

/** Today's daily game, in words. @param {AttemptStatus | null} attempts null if it is not known */
export function dailyText(attempts) {
  const current = attempts?.current;
  if (!current) return t(attempts?.isUsed ? "server.tried" : "daily.pitch");
  return current.score === null
    ? t("daily.going")
    : t("daily.done", { score: number(current.score) });
}

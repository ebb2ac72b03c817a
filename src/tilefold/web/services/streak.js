// The one streak: days in a row on which the player did anything on the Today card.

import { addProgress, loadProgress } from "./storage/progress.js";

const DAY = 86_400_000;

/** Days since 1970 by the player's own calendar. @param {number} time */
export const dayOf = (time) =>
  Math.floor((time - new Date(time).getTimezoneOffset() * 60_000) / DAY);

/** Undefined until today counts. */
export const todaysEntry = () => loadProgress("days").get(String(dayOf(Date.now())));

/** @param {{puzzle?: boolean}} [done] whether it was the puzzle of the day */
export function countToday({ puzzle = false } = {}) {
  const entry = todaysEntry();
  if (!entry || (puzzle && !entry.puzzle)) addProgress("days", { [dayOf(Date.now())]: { puzzle } });
}

/** Today, until it counts, does not break the run. */
const lastDay = () => dayOf(Date.now()) - (todaysEntry() ? 0 : 1);

export function streak() {
  const [days, last] = [loadProgress("days"), lastDay()];
  let length = 0;
  while (days.has(String(last - length))) length++;
  return length;
}

/**
 * The server knows of daily games that this browser has not counted, such as a program's.
 * @param {number} length its days in a row @param {boolean} endsToday
 */
export function includeDailyStreak(length, endsToday) {
  if (length <= streak()) return;
  if (endsToday && !streak()) countToday();
  const last = lastDay();
  const days = Array.from({ length }, (_, back) => [last - back, { puzzle: false }]);
  addProgress("days", Object.fromEntries(days));
}

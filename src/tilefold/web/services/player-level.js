// The player's level, which the coach's chances are for.

import { isClassic } from "../coach/advice.js";
import { askLevel } from "./coach.js";
import { loadBookmarks, loadGame } from "./storage/active-games.js";
import { allSummaries, findGame } from "./storage/archive.js";

/** @import {Saved} from "./storage/saved-game.js" */

const RECENT_GAMES = 3;
// The game in progress is judged again after this many more moves.
const MOVES_BETWEEN = 20;

/** Each holds one answer, and the key of the question that it answers.
 * @type {Record<string, {key: string, level: number | null}>} */
const remembered = {};

/** @param {string} name @param {string} key @param {() => Promise<number | null>} work */
async function remember(name, key, work) {
  if (remembered[name]?.key !== key) remembered[name] = { key, level: await work() };
  return remembered[name].level;
}

/** An import or a copy may hold anyone's moves. @param {Saved["notes"]} notes */
const isOwn = ({ origin }) => origin !== "import" && origin !== "copy";

async function recentLevel() {
  // Hints must still work where the archive cannot be read.
  const summaries = await allSummaries().catch(() => []);
  const unaided = summaries.filter(
    ({ notes, header, over }) =>
      over && isOwn(notes) && !header.assisted && !notes.coaching && isClassic(header.rules),
  );
  const levels = [];
  for (const { notes } of unaided.slice(0, RECENT_GAMES)) {
    const saved = await findGame(notes.id).catch(() => null);
    const level = saved && (await askLevel(saved.game));
    if (level) levels.push(level);
  }
  return levels.length ? levels.reduce((a, b) => a * b) ** (1 / levels.length) : null;
}

/**
 * The geometric mean of the last finished games' levels, or else the level of the game in progress.
 * @returns {Promise<number | null>}
 */
export async function playerLevel() {
  const current = loadGame(loadBookmarks().current);
  const recent = await remember(
    "recent",
    `${current?.notes.id} ${current?.game.over}`,
    recentLevel,
  );
  if (recent || !current || !isOwn(current.notes)) return recent;
  const { notes, game } = current;
  const ownMoves = Math.min(game.played, notes.autoplayedFrom ?? game.played);
  const key = `${notes.id} ${Math.floor(ownMoves / MOVES_BETWEEN)}`;
  return remember("current", key, () => askLevel(game.copy(ownMoves)));
}

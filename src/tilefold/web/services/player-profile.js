// The player's level and manner, which the coach's chances are for.

import { isClassic } from "../coach/advice.js";
import { JUDGED_GAMES, SCORED_GAMES, usualProfile } from "../coach/usual-profile.js";
import { askProfile } from "./coach.js";
import { loadBookmarks, loadGame } from "./storage/active-games.js";
import { allSummaries, findGame } from "./storage/archive.js";
import { bestKeyOf } from "./storage/saved-game.js";

/** @import {Profile} from "../coach/chances.js" */
/** @import {Saved} from "./storage/saved-game.js" */

// The game in progress is judged again after this many more moves.
const MOVES_BETWEEN = 20;

/** A cache: the latest profile of each kind, with a key for the games that it came from.
 * @type {Record<string, {key: string, profile: Profile | null}>} */
const remembered = {};

/** @param {string} name @param {string} key @param {() => Promise<Profile | null>} work */
async function remember(name, key, work) {
  if (remembered[name]?.key !== key) remembered[name] = { key, profile: await work() };
  return remembered[name].profile;
}

/** An import or a copy may hold anyone's moves. @param {Saved["notes"]} notes */
const isOwn = ({ origin }) => origin !== "import" && origin !== "copy";

async function recentProfile() {
  // Hints must still work where the archive cannot be read.
  const summaries = await allSummaries().catch(() => []);
  const unaided = summaries.filter(
    ({ notes, header, over }) =>
      over && isOwn(notes) && !header.assisted && !notes.coaching && isClassic(header.rules),
  );
  /** @type {Profile[]} */
  const profiles = [];
  for (const { notes } of unaided.slice(0, JUDGED_GAMES)) {
    const saved = await findGame(notes.id).catch(() => null);
    const profile = saved && (await askProfile(saved.game));
    if (profile) profiles.push(profile);
  }
  // A game from a set position, say, does not show what its player scores.
  const whole = unaided.filter(({ notes, header }) => bestKeyOf(notes, header));
  const scores = whole.slice(0, SCORED_GAMES).map(({ score }) => score);
  return profiles.length ? usualProfile(profiles, scores) : null;
}

/**
 * From the last finished games, or else from the game in progress.
 * @returns {Promise<Profile | null>}
 */
export async function playerProfile() {
  const current = loadGame(loadBookmarks().current);
  const recent = await remember(
    "recent",
    `${current?.notes.id} ${current?.game.over}`,
    recentProfile,
  );
  if (recent || !current || !isOwn(current.notes)) return recent;
  const { notes, game } = current;
  const ownMoves = Math.min(game.played, notes.autoplayedFrom ?? game.played);
  const key = `${notes.id} ${Math.floor(ownMoves / MOVES_BETWEEN)}`;
  return remember("current", key, () => askProfile(game.copy(ownMoves)));
}

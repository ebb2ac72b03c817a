// Putting a game that was played elsewhere into My games, once.

import { withoutTimes } from "../core/game.js";
import { rulesKey } from "../core/rules.js";
import { fingerprint } from "./files/fingerprint.js";
import { loadGame, saveGame } from "./storage/active-games.js";
import { allSummaries, entryOf, findGame } from "./storage/archive.js";
import { mergeGames } from "./storage/merge-games.js";
import { newId, newSaved } from "./storage/saved-game.js";

/** @import {Game} from "../core/game.js" */
/** @import {Origin, Saved} from "./storage/saved-game.js" */

/** @param {Game} game */
const turnsOf = (game) => withoutTimes(game.turns.join(""));

/** A game from a file or a link has no id, so it is known by its start and its moves. @param {Game} game */
export async function keepImport(game) {
  const [turns, { rules, start, start_score }] = [turnsOf(game), game.header];
  // If the archive cannot be read, the game is kept anyway, at the risk of a duplicate.
  for (const { notes, header } of await allSummaries().catch(() => [])) {
    if (header.start !== start || header.start_score !== start_score) continue;
    const kept = rulesKey(header.rules) === rulesKey(rules) && (await findGame(notes.id));
    if (!kept || !turnsOf(kept.game).startsWith(turns)) continue;
    // The kept game takes the import's move times. A merge prefers the version that has times.
    if (game.timed && !kept.game.timed) {
      kept.game.turns = kept.game.turns.map((turn, at) => game.turns[at] ?? turn);
      await keep(kept);
    }
    return { id: notes.id, added: false };
  }
  return { id: await keep(asSaved(game, "import", newId())), added: true };
}

/** The id in My games of a round of a match. @param {string} key its match and round */
export const matchGameId = (key) => fingerprint(key);

/**
 * A game that the server refereed, as far as it has got.
 * @param {Game} game @param {Origin} origin @param {string} key its match and round
 * @param {boolean} [restoreDeleted] whether it comes back if it has been deleted
 * @returns {Promise<string>} its id
 */
export async function keepMatchGame(game, origin, key, restoreDeleted = true) {
  const saved = asSaved(game, origin, matchGameId(key));
  // Each device fetches it for itself, so its versions are compared by their moves.
  delete saved.notes.edits;
  const earlier = await findGame(saved.notes.id).catch(() => null);
  // Looking at a result again does not make it a newer game.
  if (!earlier || turnsOf(earlier.game) !== turnsOf(game)) return keep(saved, restoreDeleted);
  if (earlier.notes.origin === origin) return saved.notes.id;
  // Earlier releases stored a room's game as a race.
  return keep({
    ...earlier,
    notes: { ...earlier.notes, origin, updated: earlier.notes.updated + 1 },
  });
}

/** @param {Game} game @param {Origin} origin @param {string} id */
function asSaved(game, origin, id) {
  const saved = newSaved(game, origin);
  Object.assign(saved.notes, { id, keptPlaying: game.won });
  return saved;
}

/** @param {Saved} saved */
async function keep(saved, restoreDeleted = true) {
  try {
    return (await mergeGames([entryOf(saved)], { restoreDeleted })).ids[0];
  } catch {
    // If the archive fails, the game is saved among the active games, and archived later.
    const waiting = loadGame(saved.notes.id);
    if (waiting && !turnsOf(saved.game).startsWith(turnsOf(waiting.game))) saved.notes.id = newId();
    saveGame({ ...saved, pages: 0 });
    return saved.notes.id;
  }
}

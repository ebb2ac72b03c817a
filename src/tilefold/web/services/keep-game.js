// Putting a game that was played elsewhere into My games, once.

import { withoutTimes } from "../core/game.js";
import { rulesKey } from "../core/rules.js";
import { fingerprint } from "./files/fingerprint.js";
import { saveGame } from "./storage/active-games.js";
import { allSummaries, archive, entryOf, findGame } from "./storage/archive.js";
import { newSaved } from "./storage/saved-game.js";

/** @import {Game, Header} from "../core/game.js" */
/** @import {Origin} from "./storage/saved-game.js" */

/** @param {Header} header */
const startOf = ({ rules, start, start_score }) => `${rulesKey(rules)} ${start} ${start_score}`;

/** @param {Game} game */
const turnsOf = (game) => withoutTimes(game.turns.join(""));

/** A game from a file or a link, unless it or its continuation is here already. @param {Game} game */
export async function keepImport(game) {
  const turns = turnsOf(game);
  const start = startOf(game.header);
  // With the archive unreadable, a second copy is better than none.
  for (const summary of await allSummaries().catch(() => [])) {
    if (startOf(summary.header) !== start) continue;
    const kept = await findGame(summary.notes.id);
    if (kept && turnsOf(kept.game).startsWith(turns)) return { id: kept.notes.id, added: false };
  }
  return { id: await store(game, "import"), added: true };
}

/**
 * A game that the server refereed, as far as it has got.
 * @param {Game} game @param {Origin} origin @param {string} key its match and round
 * @returns {Promise<string>} its id
 */
export async function keepMatchGame(game, origin, key) {
  const id = fingerprint(key);
  const turns = turnsOf(game);
  const saved = await findGame(id).catch(() => null);
  const kept = saved && turnsOf(saved.game);
  if (kept?.startsWith(turns)) return id;
  // If the copy here has gone another way since, this one is kept beside it.
  return store(game, origin, turns.startsWith(kept ?? "") ? id : fingerprint(key + turns));
}

/** @param {Game} game @param {Origin} origin @param {string} [id] */
async function store(game, origin, id) {
  const saved = newSaved(game, origin);
  Object.assign(saved.notes, { id: id ?? saved.notes.id, keptPlaying: game.won });
  // What the archive cannot take now waits among the active games, and is moved later.
  await archive([entryOf(saved)]).catch(() => saveGame(saved));
  return saved.notes.id;
}

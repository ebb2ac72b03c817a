// Everything in this browser as one file. A restore merges, and never deletes.

import { Game, isCount } from "../core/game.js";
import { rulesKey } from "../core/rules.js";
import { loadTileSets, mergeTileSets, readTileSets, tileSetsFile } from "../looks/tile-sets.js";
import { asPlayer, rememberPlayer, storedPlayer } from "../online/player.js";
import { Refusal } from "../refusal.js";
import * as desk from "../storage/desk.js";
import { changeSettings, chosenSettings, knownSettings, settings } from "../storage/settings.js";
import { allEntries, entryOf, shelve } from "../storage/shelf.js";
import { switchLanguage } from "../ui/messages.js";
import { fingerprint } from "./fingerprint.js";

/** @import {Entry} from "../storage/shelf.js" */

export const FORMAT = "tilefold-backup";
const VERSION = 1;

export async function backupFile() {
  const { current, byRules } = desk.loadBookmarks();
  const { askedToPersist, suggestedBackup, carriedOver, ...choices } = chosenSettings();
  return {
    format: FORMAT,
    version: VERSION,
    games: (await allEntries(true)).map(({ summary: { notes, header }, turns }) => ({
      notes,
      header,
      turns,
    })),
    current,
    in_progress: Object.values(byRules),
    bests: desk.loadBests(),
    tile_sets: tileSetsFile(await loadTileSets().catch(() => [])),
    settings: choices,
    player: storedPlayer(),
  };
}

/** @param {any} file @param {import("../session.js").Session} session @returns how many games were new */
export async function restoreBackup(file, session) {
  if (file.version !== VERSION) throw new Refusal("fault.newer");
  const bests = Object.entries(file.bests ?? { missing: null });
  const whole = [file.games, file.in_progress].every(Array.isArray) && file.settings;
  if (!whole || !bests.every(([, score]) => isCount(score))) throw new Refusal("fault.damaged");
  // All is checked before anything is changed.
  const sets = await readTileSets(file.tile_sets);
  const entries = await checkGames(file.games);

  const here = new Map((await allEntries(true)).map((entry) => [entry.summary.notes.id, entry]));
  const added = entries.flatMap((entry) => placeFor(entry, here) ?? []);
  await shelve(added);
  await mergeTileSets(sets);
  for (const [key, score] of bests) desk.raiseBest(key, score);
  changeSettings({ ...knownSettings(file.settings), ...chosenSettings() });
  if (settings.language) await switchLanguage(settings.language);
  const identity = file.player && asPlayer(file.player);
  // An identity that has posted a score here is not replaced.
  if (identity && !storedPlayer()?.nickname) rememberPlayer(identity);
  takeUpGames(file, added, session);
  return added.length;
}

/** @param {any[]} games @returns {Promise<Entry[]>} */
async function checkGames(games) {
  const entries = [];
  let breathed = performance.now();
  for (const stored of games) {
    const { id, started, updated, practice, keptPlaying } = stored?.notes ?? {};
    const game =
      stored?.header &&
      typeof stored.turns === "string" &&
      Game.restore(stored.header, stored.turns);
    const isTime = (/** @type {unknown} */ time) => isCount(time) && time < 1e15;
    if (!game || !desk.isId(id) || ![started, updated].every(isTime)) {
      throw new Refusal("backup.damaged", { game: entries.length + 1 });
    }
    const notes = {
      id,
      started,
      updated,
      practice: Boolean(practice),
      keptPlaying: Boolean(keptPlaying),
    };
    entries.push(entryOf({ notes, game, pages: 0 }));
    if (performance.now() - breathed < 50) continue;
    await new Promise((resolve) => setTimeout(resolve));
    breathed = performance.now();
  }
  return entries;
}

/**
 * Of two copies of a game, the one further on is kept. One that went another way is kept beside
 * its namesake.
 * @param {Entry} entry @param {Map<string, Entry>} here
 */
function placeFor(entry, here) {
  const { notes } = entry.summary;
  const ours = here.get(notes.id);
  if (!ours) return entry;
  if (ours.turns.startsWith(entry.turns)) return null;
  if (entry.turns.startsWith(ours.turns)) return entry;
  notes.id = fingerprint(notes.id + entry.turns);
  return here.has(notes.id) ? null : entry;
}

/**
 * Games that were in progress are so again, wherever none is under way here.
 * @param {any} file @param {Entry[]} added @param {import("../session.js").Session} session
 */
function takeUpGames(file, added, session) {
  const bookmarks = desk.loadBookmarks();
  const isFree = (/** @type {string} */ id) => {
    const saved = desk.loadGame(id);
    return !saved || desk.isBlank(saved);
  };
  for (const {
    summary: { notes, header },
    turns,
  } of added) {
    const key = rulesKey(header.rules);
    const fillsPlace = file.in_progress.includes(notes.id) && isFree(bookmarks.byRules[key] ?? "");
    const isCurrent = notes.id === file.current && isFree(bookmarks.current);
    if (!fillsPlace && !isCurrent && !desk.gameIds().includes(notes.id)) continue;
    desk.saveGame({ notes, game: /** @type {Game} */ (Game.restore(header, turns)), pages: 0 });
    if (fillsPlace) bookmarks.byRules[key] = notes.id;
    if (isCurrent) bookmarks.current = notes.id;
  }
  desk.saveBookmarks(bookmarks);
  session.refresh();
}

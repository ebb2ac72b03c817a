// Everything in this browser as one file. A restore merges, and never deletes.

import { isTime } from "../../core/checks.js";
import { Game, isCount, withoutTimes } from "../../core/game.js";
import { Refusal } from "../../core/refusal.js";
import { rulesKey } from "../../core/rules.js";
import { restorePlayer, storedPlayer } from "../player.js";
import {
  gameIds,
  loadBookmarks,
  loadGame,
  saveBookmarks,
  saveGame,
} from "../storage/active-games.js";
import { activeEntries, allEntries, archive, entryOf } from "../storage/archive.js";
import { loadBests, raiseBest } from "../storage/bests.js";
import { progressFile, readProgressFile } from "../storage/progress.js";
import { hasValidCoaching, isBlank, isId, ORIGINS } from "../storage/saved-game.js";
import { changeSettings, chosenSettings, knownSettings } from "../storage/settings.js";
import { loadTileSets, mergeTileSets, readTileSets, tileSetsFile } from "../storage/tile-sets.js";
import { isNewer, upgrade, withVersion } from "../storage/upgrades.js";
import { fingerprint } from "./fingerprint.js";

/** @import {Entry} from "../storage/archive.js" */
/** @import {Notes} from "../storage/saved-game.js" */

export const FORMAT = "tilefold-backup";
const OPTIONAL_COUNTS = ["copiedAt", "bestToBeat", "autoplayedFrom", "reviewedAt", "rescues"];

/** It fails if any part of the storage cannot be read. */
export const wholeBackup = async () => backupOf(await allEntries(), await loadTileSets());

/** For when the archive cannot be read, and the player has been told so. */
export const backupOfActiveGames = () => backupOf(activeEntries(), []);

/** @param {Entry[]} entries @param {import("../storage/tile-sets.js").TileSet[]} sets */
function backupOf(entries, sets) {
  const { current, byRules } = loadBookmarks();
  const { askedToPersist, suggestedBackup, carriedOver, ...choices } = chosenSettings();
  return withVersion("backup", {
    format: FORMAT,
    games: entries.map(({ summary: { notes, header }, turns }) => ({ notes, header, turns })),
    current,
    in_progress: Object.values(byRules),
    bests: loadBests().scores,
    tile_sets: tileSetsFile(sets),
    settings: choices,
    progress: progressFile(),
    player: storedPlayer(),
  });
}

/** @param {any} stored @param {import("../session.js").Session} session @returns how many games were new */
export async function restoreBackup(stored, session) {
  if (isNewer("backup", stored)) throw new Refusal("fault.newer");
  const file = upgrade("backup", stored) ?? {};
  const bests = Object.entries(file.bests ?? { missing: null });
  const whole = [file.games, file.in_progress].every(Array.isArray) && file.settings;
  if (!whole || !bests.every(([, score]) => isCount(score))) throw new Refusal("fault.damaged");
  // All is checked before anything is changed.
  const sets = await readTileSets(file.tile_sets);
  const mergeProgress = readProgressFile(file.progress);
  const entries = await checkGames(file.games);

  const here = new Map((await allEntries()).map((entry) => [entry.summary.notes.id, entry]));
  const added = entries.flatMap((entry) => placeFor(entry, here) ?? []);
  await mergeTileSets(sets);
  await archive(added);
  for (const [key, score] of bests) raiseBest(key, score);
  mergeProgress();
  await restorePlayer(file.player);
  takeUpGames(file, added);
  session.refresh();
  changeSettings({ ...knownSettings(file.settings), ...chosenSettings() });
  return added.length;
}

/** @param {any} notes @returns {Notes | null} */
function checkNotes(notes) {
  const { id, started, updated, origin, keptPlaying, coaching } = notes ?? {};
  if (!isId(id) || ![started, updated].every(isTime) || !ORIGINS.includes(origin)) return null;
  if (!hasValidCoaching(notes)) return null;
  const counts = OPTIONAL_COUNTS.map((name) => [name, notes[name]]);
  const optional = Object.fromEntries(counts.filter(([, count]) => isCount(count)));
  if (coaching) {
    const { rescuedAt, unchecked, strict, hinted } = coaching;
    optional.coaching = { rescuedAt, unchecked, strict, hinted };
  }
  return { id, started, updated, origin, keptPlaying: Boolean(keptPlaying), ...optional };
}

/** @param {any[]} games @returns {Promise<Entry[]>} */
async function checkGames(games) {
  const entries = [];
  let paused = performance.now();
  for (const stored of games) {
    const notes = checkNotes(stored?.notes);
    const game =
      stored?.header &&
      typeof stored.turns === "string" &&
      Game.restore(stored.header, stored.turns);
    if (!game || !notes) throw new Refusal("backup.damaged", { game: entries.length + 1 });
    entries.push(entryOf({ notes, game, pages: 0 }));
    // The page gets a turn to draw.
    if (performance.now() - paused < 50) continue;
    await new Promise((resolve) => setTimeout(resolve));
    paused = performance.now();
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
  const [kept, restored] = [ours.turns, entry.turns].map(withoutTimes);
  if (kept.startsWith(restored)) return null;
  if (restored.startsWith(kept)) return entry;
  notes.id = fingerprint(notes.id + restored);
  return here.has(notes.id) ? null : entry;
}

/**
 * Games that were in progress are so again, wherever none is under way here.
 * @param {any} file @param {Entry[]} added
 */
function takeUpGames(file, added) {
  const bookmarks = loadBookmarks();
  const isFree = (/** @type {string} */ id) => {
    const saved = loadGame(id);
    return !saved || isBlank(saved);
  };
  const active = gameIds();
  for (const { summary, turns } of added) {
    const { notes, header } = summary;
    const key = rulesKey(header.rules);
    const fillsPlace = file.in_progress.includes(notes.id) && isFree(bookmarks.byRules[key] ?? "");
    const isCurrent = notes.id === file.current && isFree(bookmarks.current);
    if (!fillsPlace && !isCurrent && !active.includes(notes.id)) continue;
    saveGame({ notes, game: /** @type {Game} */ (Game.restore(header, turns)), pages: 0 });
    if (fillsPlace) bookmarks.byRules[key] = notes.id;
    if (isCurrent) bookmarks.current = notes.id;
  }
  saveBookmarks(bookmarks);
}

// Everything in this browser but its token, as one file. A restore merges, and never deletes.

import { isCount } from "../../core/game.js";
import { Refusal } from "../../core/refusal.js";
import { restorePlayer } from "../account.js";
import { inBatches, pauseIfDue } from "../pauses.js";
import { loadBookmarks } from "../storage/active-games.js";
import { activeEntries, allEntries } from "../storage/archive.js";
import { loadBests, raiseBest } from "../storage/bests.js";
import { idsInProgress, resumeGames } from "../storage/in-progress.js";
import { playersSettings } from "../storage/keeping.js";
import { checkVersion, mergeGames } from "../storage/merge-games.js";
import { progressFile, readProgressFile } from "../storage/progress.js";
import { changeSettings, chosenSettings, knownSettings } from "../storage/settings.js";
import { loadTileSets, mergeTileSets, readTileSets, tileSetsFile } from "../storage/tile-sets.js";
import { isNewer, upgrade, withVersion } from "../storage/upgrades.js";

/** @import {Entry} from "../storage/archive.js" */
/** @typedef {(share: number) => void} OnProgress */

export const FORMAT = "tilefold-backup";
const GAMES_AT_A_TIME = 500;

/** It fails if any part of the storage cannot be read. @param {OnProgress} [onProgress] */
export const wholeBackup = async (onProgress) =>
  backupOf(await allEntries(onProgress), await loadTileSets());

/** For when the archive cannot be read, and the player has been told so. */
export const backupOfActiveGames = () => backupOf(activeEntries(), []);

/** @param {Entry[]} entries @param {import("../storage/tile-sets.js").TileSet[]} sets */
async function backupOf(entries, sets) {
  const rest = withVersion("backup", {
    format: FORMAT,
    current: loadBookmarks().current,
    in_progress: idsInProgress(),
    bests: loadBests().scores,
    tile_sets: tileSetsFile(sets),
    settings: playersSettings(),
    progress: progressFile(),
  });
  // Written in parts, since the text of many games would take seconds to make in one go.
  const games = [];
  for (const batch of inBatches(entries, GAMES_AT_A_TIME)) {
    const texts = batch.map(({ notes, header, turns }) => JSON.stringify({ notes, header, turns }));
    games.push(new Blob([games.length ? "," : "", texts.join()]));
    await pauseIfDue();
  }
  const file = new Blob([JSON.stringify(rest).slice(0, -1), ',"games":[', ...games, "]}\n"]);
  return { file, count: entries.length };
}

/**
 * @param {any} stored @param {import("../session.js").Session} session @param {OnProgress} onProgress
 * @returns how many games were new, and any message about the backup's player
 */
export async function restoreBackup(stored, session, onProgress) {
  if (isNewer("backup", stored)) throw new Refusal("fault.newer");
  const file = upgrade("backup", stored) ?? {};
  const bests = Object.entries(file.bests ?? { missing: null });
  const whole = [file.games, file.in_progress].every(Array.isArray) && file.settings;
  if (!whole || !bests.every(([, score]) => isCount(score))) throw new Refusal("fault.damaged");
  // All is checked before anything is changed.
  const sets = await readTileSets(file.tile_sets);
  const mergeProgress = readProgressFile(file.progress);
  const steps = 2 * file.games.length;
  const games = [];
  for (const game of file.games) {
    const checked = checkVersion(game);
    if (!checked || checked.deleted)
      throw new Refusal("backup.damaged", { game: games.length + 1 });
    onProgress(games.push(checked) / steps);
    await pauseIfDue();
  }

  // Before the rest comes, so that the browser still shows whether it was in use.
  const news = await restorePlayer(file.player, session);
  await mergeTileSets(sets);
  const { added } = await mergeGames(games, {
    onProgress: (done) => onProgress(0.5 + done / steps),
  });
  for (const [key, score] of bests) raiseBest(key, score);
  mergeProgress();
  await resumeGames(file, "backup");
  session.refresh();
  const chosen = chosenSettings();
  const unchosen = Object.entries(knownSettings(file.settings)).filter(([it]) => !(it in chosen));
  // A backup does not say when they were chosen, so any choice on another device is later.
  changeSettings(Object.fromEntries(unchosen), 0);
  return { games: added, news };
}

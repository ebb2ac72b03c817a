// Recognises a file by its content. Other programs' replays are read by the server.

import { mergeTileSets, readTileSets, FORMAT as TILE_SETS } from "../looks/tile-sets.js";
import { Refusal } from "../refusal.js";
import { answerOf, request } from "../server.js";
import { newSaved } from "../storage/desk.js";
import { entryOf, findGame, shelve } from "../storage/shelf.js";
import { FORMAT as BACKUP, restoreBackup } from "./backup.js";
import { fingerprint } from "./fingerprint.js";
import { readGameLink } from "./links.js";
import { cutRecord, FORMAT as RECORD, readOriginalSave, readRecord } from "./record.js";
import { parseJson, readText } from "./text.js";

/** @import {Game} from "../core/game.js" */

// Anything at all can be pasted by mistake, so only what looks like a game leaves the browser.
const FOR_THE_SERVER = /^\s*(\d+x\d+-|replay[_:])|"finalBoard"|"org\.andstatus/;

/**
 * @param {Blob} file @param {import("../session.js").Session} session
 * @returns {Promise<{game: Game} | {games: number} | {sets: number}>}
 */
export async function importFile(file, session) {
  const text = await readText(file);
  const link = /^\s*http\S*#game=(\S*)\s*$/.exec(text);
  if (link) return { game: await readGameLink(link[1]) };
  const data = parseJson(text);
  if (data?.format === BACKUP) return { games: await restoreBackup(data, session) };
  if (data?.format === TILE_SETS)
    return { sets: (await mergeTileSets(await readTileSets(data))).length };
  if (data?.format === RECORD) return { game: readRecord(data) };
  if (data?.grid || data?.gameState)
    return { game: readOriginalSave(data.grid ? data : parseJson(data.gameState)) };
  if (text.includes(`"${RECORD}"`)) throw cutRecord(text);
  if (FOR_THE_SERVER.test(text)) {
    return {
      game: readRecord(await answerOf(await request("import", { method: "POST", body: text }))),
    };
  }
  throw new Refusal(
    data === undefined && /"(tilefold-|grid")/.test(text) ? "fault.cut" : "fault.foreign",
  );
}

/**
 * Puts a game from elsewhere into the history, once.
 * @param {Game} game @param {string} [key] what makes it the same game; by default, its content
 * @param {boolean} [practice]
 */
export async function keepGame(game, key, practice = true) {
  const saved = newSaved(game, practice);
  const turns = game.turns.join("");
  const { rules, start, start_score } = game.header;
  const id = fingerprint(key ?? JSON.stringify([rules, start, start_score]) + turns);
  const kept = (await findGame(id))?.game.turns.join("");
  if (kept?.startsWith(turns)) return;
  // If the copy here has gone another way since, this one is kept beside it.
  if (turns.startsWith(kept ?? "")) saved.notes.id = id;
  saved.notes.keptPlaying = game.won;
  await shelve([entryOf(saved)]);
}

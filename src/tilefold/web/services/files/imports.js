// Recognises a file by its content. Other programs' replays are read by the server.

import { cutRecord, FORMAT as RECORD, readOriginalSave, readRecord } from "../../core/record.js";
import { Refusal } from "../../core/refusal.js";
import { gameAt } from "../game-reference.js";
import { ask } from "../server.js";
import { mergeTileSets, readTileSets, FORMAT as TILE_SETS } from "../storage/tile-sets.js";
import { FORMAT as BACKUP, restoreBackup } from "./backup.js";
import { quotedSave, readPosition } from "./positions.js";
import { parseJson, readText } from "./text.js";

/** @import {Game} from "../../core/game.js" */
/** @import {TileSet} from "../storage/tile-sets.js" */

// Anything at all can be pasted by mistake, so only what looks like a game leaves the browser.
const FOR_THE_SERVER = /^\s*(\d+x\d+-|replay[_:]|REPLAY_v1RPL|RPL1)|"finalBoard"|"org\.andstatus/;
// A step through a shared replay turns `#game=CODE` into `#/games/link.CODE?move=N`.
const REPLAY_ADDRESS = /^\s*http[^\s#]*#(?:game=([\w-]*)|\/games\/([\w.-]+))(?![\w-])(\S*)\s*$/;

/**
 * A game is only read, with the `move` that its address stood at; a backup or tile sets are merged
 * in too.
 * @param {Blob} file @param {import("../session.js").Session} session
 * @returns {Promise<{game: Game, move?: string} | {games: number} | {sets: TileSet[]}>}
 */
export async function importFile(file, session) {
  const text = await readText(file);
  const address = REPLAY_ADDRESS.exec(text);
  if (address) {
    const [, code, reference = `link.${code}`, rest] = address;
    return { game: await gameAt(reference), move: /[?&]move=(\d+)/.exec(rest)?.[1] };
  }
  const data = parseJson(text);
  if (data?.format === BACKUP) return { games: await restoreBackup(data, session) };
  if (data?.format === TILE_SETS) return { sets: await mergeTileSets(await readTileSets(data)) };
  if (data?.format === RECORD) return { game: readRecord(data) };
  if (data?.grid || data?.gameState) {
    return { game: readOriginalSave(data.grid ? data : parseJson(data.gameState)) };
  }
  if (text.includes(`"${RECORD}"`)) throw cutRecord(text);
  if (FOR_THE_SERVER.test(text)) {
    // The file as it came, since RPL1 can be bytes that are no text.
    return { game: readRecord(await ask("import", { method: "POST", body: file })) };
  }
  const save = quotedSave(text);
  const game = save ? readOriginalSave(save) : readPosition(text);
  if (game) return { game };
  throw new Refusal(
    data === undefined && /"(tilefold-|grid")/.test(text) ? "fault.cut" : "fault.foreign",
  );
}

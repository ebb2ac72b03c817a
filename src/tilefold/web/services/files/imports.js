// Recognises a file by its content. Other programs' replays are read by the server.

import { cutRecord, FORMAT as RECORD, readOriginalSave, readRecord } from "../../core/record.js";
import { Refusal } from "../../core/refusal.js";
import { gameAt } from "../game-reference.js";
import { ask } from "../server.js";
import { fileAddress } from "../site.js";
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

const LARGE_FILE = 2 ** 20;

/** @param {Blob} file @returns {Promise<any>} null unless it is JSON with a list of games */
async function readInWorker(file) {
  const worker = new Worker(fileAddress("services/files/backup-worker.js"), { type: "module" });
  /** @param {Blob | null} message */
  const ask = (message) =>
    new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      // The page then reads the file itself.
      worker.onerror = () => resolve(undefined);
      worker.postMessage(message);
    });
  const data = await ask(file);
  let part = data && (await ask(null));
  for (; part; part = await ask(null)) data.games.push(...part);
  worker.terminate();
  return part === null ? data : null;
}

/**
 * A game is only read, with the `move` that its address stood at; a backup or tile sets are merged
 * in too.
 * @param {Blob} file @param {import("../session.js").Session} session
 * @param {(share: number) => void} onProgress of a restore
 * @returns {Promise<{game: Game, move?: string} | {games: number, news: string} | {sets: TileSet[]}>}
 */
export async function importFile(file, session, onProgress) {
  const large = file.size > LARGE_FILE && (await readInWorker(file));
  if (large?.format === BACKUP) return restoreBackup(large, session, onProgress);
  const text = await readText(file);
  const address = REPLAY_ADDRESS.exec(text);
  if (address) {
    const [, code, reference = `link.${code}`, rest] = address;
    return { game: await gameAt(reference), move: /[?&]move=(\d+)/.exec(rest)?.[1] };
  }
  const data = parseJson(text);
  if (data?.format === BACKUP) return restoreBackup(data, session, onProgress);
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

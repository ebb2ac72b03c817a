// The shelf holds every game that has been left. A summary is stored apart from its turns,
// so that listing games replays none. Where a game is on the desk too, the desk's is newer.

import { boardText, parseBoard } from "../core/board.js";
import { Game } from "../core/game.js";
import { makeRules } from "../core/rules.js";
import { transact } from "./database.js";
import { gameIds, isBlank, leftGameIds, loadGame, removeGame, stamp } from "./desk.js";
import { reportTrouble } from "./local.js";

/** @import {Header} from "../core/game.js" */
/** @import {Notes, Saved} from "./desk.js" */
/**
 * @typedef {object} Summary
 * @property {number} version
 * @property {Notes} notes
 * @property {Header} header
 * @property {string} board
 * @property {number} score
 * @property {number} played
 * @property {boolean} over
 */
/** @typedef {{summary: Summary, turns: string}} Entry */

const VERSION = 1;
const STORES = ["games", "turns"];

/** @param {Saved} saved @returns {Entry} */
export function entryOf({ notes, game }) {
  const { header, score, played, over } = game;
  const board = boardText(game.board);
  const summary = { version: VERSION, notes, header, board, score, played, over };
  return { summary, turns: game.turns.join("") };
}

/** All or none. @param {Entry[]} entries */
export const shelve = (entries) =>
  transact(STORES, "readwrite", (games, turns) => {
    for (const entry of entries) {
      games.put(entry.summary, entry.summary.notes.id);
      turns.put(entry.turns, entry.summary.notes.id);
    }
    return games.count();
  });

/** @param {string} id */
export const unshelve = (id) =>
  transact(STORES, "readwrite", (games, turns) => {
    turns.delete(id);
    return games.delete(id);
  });

/** Moves left games from the desk to the shelf. One that cannot be shelved stays on the desk. */
export async function tidyDesk() {
  for (const id of leftGameIds()) {
    const saved = loadGame(id);
    if (!saved) continue;
    const before = stamp(id);
    if (!isBlank(saved)) await shelve([entryOf(saved)]);
    if (stamp(id) === before && leftGameIds().includes(id)) removeGame(id);
  }
}

/** Every game, on the desk or the shelf, newest first. Turns are read only if asked for.
 * @param {boolean} withTurns @returns {Promise<Entry[]>} */
export async function allEntries(withTurns) {
  const onDesk = gameIds().flatMap((id) => loadGame(id) ?? []);
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  /** @type {Map<IDBValidKey, string>} */
  const texts = new Map();
  const summaries = await transact(STORES, "readonly", (games, turns) => {
    if (withTurns) {
      const keys = turns.getAllKeys();
      const values = turns.getAll();
      values.onsuccess = () => keys.result.map((key, at) => texts.set(key, values.result[at]));
    }
    return games.getAll();
  }).catch(() => {
    reportTrouble("shelf");
    return [];
  });
  for (const summary of summaries) {
    // A damaged entry stays where it is, out of the way.
    if (!isSummary(summary)) reportTrouble("damaged");
    else entries.set(summary.notes.id, { summary, turns: texts.get(summary.notes.id) ?? "" });
  }
  for (const saved of onDesk) if (!isBlank(saved)) entries.set(saved.notes.id, entryOf(saved));
  return [...entries.values()].sort((a, b) => b.summary.notes.updated - a.summary.notes.updated);
}

/** @param {any} entry @returns {entry is Summary} */
const isSummary = (entry) =>
  entry?.version === VERSION &&
  Boolean(
    entry.notes?.id &&
      entry.header?.rules &&
      makeRules(entry.header.rules) &&
      parseBoard(entry.board),
  );

/** A copy of the game, free to change. @param {string} id @returns {Promise<Saved | null>} */
export async function findGame(id) {
  const onDesk = loadGame(id);
  if (onDesk) return onDesk;
  const [summary, turns] = await Promise.all(
    STORES.map((name) => transact([name], "readonly", (store) => store.get(id))),
  );
  const game = isSummary(summary) && Game.restore(summary.header, String(turns));
  return game ? { notes: summary.notes, game, pages: 0 } : null;
}

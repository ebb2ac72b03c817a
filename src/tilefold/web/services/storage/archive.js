// The archive holds every game that has been left. A summary is stored apart from its turns, so
// that listing games replays none. Where a game is active too, the active copy is the newer.

import { boardText } from "../../core/board.js";
import { isObject, isRules, isTime } from "../../core/checks.js";
import { Game, isCount } from "../../core/game.js";
import { parsePlayedBoard } from "../../core/played-board.js";
import { splitsOf } from "../../core/splits.js";
import { activeGames, leftGameIds, loadGame, removeGame, stamp } from "./active-games.js";
import { loadBests, markBestsComplete, raiseBest } from "./bests.js";
import { onStoreChanged, transact } from "./database.js";
import { setProblem } from "./problems.js";
import { bestKeyOf, hasValidCoaching, isBlank, isId, ORIGINS } from "./saved-game.js";
import { isNewer, upgrade, withVersion } from "./upgrades.js";

/** @import {Header} from "../../core/game.js" */
/** @import {Notes, Saved} from "./saved-game.js" */
/**
 * @typedef {object} Summary
 * @property {number} version
 * @property {Notes} notes
 * @property {Header} header
 * @property {string} board
 * @property {number} score
 * @property {number} played
 * @property {boolean} over
 * @property {import("../../core/splits.js").Splits} [splits]
 */
/** @typedef {{summary: Summary, turns: string}} Entry */

const STORES = ["games", "turns"];

/** @param {Saved} saved @returns {Entry} */
export function entryOf({ notes, game }) {
  const { header, score, played, over } = game;
  const board = boardText(game.board);
  const splits = splitsOf(game);
  const summary = withVersion("game", { notes, header, board, score, played, over, splits });
  return { summary, turns: game.turns.join("") };
}

/** All or none. @param {Entry[]} entries */
export async function archive(entries) {
  await transact(STORES, "readwrite", (games, turns) => {
    for (const entry of entries) {
      games.put(entry.summary, entry.summary.notes.id);
      turns.put(entry.turns, entry.summary.notes.id);
    }
    return games.count();
  });
  countTowardsBests(entries);
}

/** Notes that an archived game has been reviewed, in case it is resumed. @param {string} id */
export async function markArchivedReviewed(id) {
  const saved = await findGame(id);
  if (!saved || saved.game.over) return;
  saved.notes.reviewedAt = saved.game.played;
  await archive([entryOf(saved)]);
}

/** @param {string} id */
export const deleteArchived = (id) =>
  transact(STORES, "readwrite", (games, turns) => {
    turns.delete(id);
    return games.delete(id);
  });

/** @param {() => void} listener @param {AbortSignal} signal */
export const onArchiveChanged = (listener, signal) => onStoreChanged("games", listener, signal);

/** Moves the games that have been left out of localStorage. One that cannot be moved stays. */
export async function archiveLeftGames() {
  for (const id of leftGameIds()) {
    const saved = loadGame(id);
    if (!saved) continue;
    const before = stamp(id);
    if (!isBlank(saved)) await archive([entryOf(saved)]);
    if (stamp(id) === before && leftGameIds().includes(id)) removeGame(id);
  }
}

/** @param {Entry[]} entries */
function countTowardsBests(entries) {
  for (const { notes, header, score } of entries.map((entry) => entry.summary)) {
    const key = bestKeyOf(notes, header);
    if (key) raiseBest(key, score);
  }
}

export async function completeBests() {
  if (!loadBests().incomplete) return;
  countTowardsBests(await readEntries(false));
  markBestsComplete();
}

/** The games that can be read even while the archive cannot, newest first. */
export const activeEntries = () =>
  newestFirst(activeGames().flatMap((saved) => (isBlank(saved) ? [] : [entryOf(saved)])));

/** @param {Entry[]} entries */
const newestFirst = (entries) =>
  entries.sort((a, b) => b.summary.notes.updated - a.summary.notes.updated);

/** Every game, active or archived, newest first; it fails sooner than give only some. */
export const allEntries = () => readEntries(true);

/** The same without their turns, which is much quicker. */
export const allSummaries = async () => (await readEntries(false)).map(({ summary }) => summary);

/** @param {boolean} withTurns whether to read the archived games' turns @returns {Promise<Entry[]>} */
async function readEntries(withTurns) {
  // Read first, so that a game on its way into the archive is found in one place or the other.
  const active = activeEntries();
  /** @type {Map<IDBValidKey, string>} */
  const texts = new Map();
  const stored = await transact(STORES, "readonly", (games, turns) => {
    if (withTurns) {
      const keys = turns.getAllKeys();
      const values = turns.getAll();
      values.onsuccess = () => keys.result.map((key, at) => texts.set(key, values.result[at]));
    }
    return games.getAll();
  });
  const archived = stored
    .flatMap((entry) => summaryFrom(entry) ?? [])
    .map((summary) => ({ summary, turns: texts.get(summary.notes.id) ?? "" }));
  const byId = new Map([...archived, ...active].map((entry) => [entry.summary.notes.id, entry]));
  return newestFirst([...byId.values()]);
}

/** @param {any} summary */
const isSummary = ({ notes, header, board, score, played, splits = {} }) =>
  isId(notes?.id) &&
  isTime(notes.updated) &&
  ORIGINS.includes(notes.origin) &&
  hasValidCoaching(notes) &&
  isRules(header?.rules) &&
  parsePlayedBoard(board) &&
  isObject(splits) &&
  Number.isFinite(score) &&
  [played, header.undos, ...Object.values(splits)].every(isCount);

/** One that cannot be read stays where it is, out of the way. @param {any} stored @returns {Summary | null} */
function summaryFrom(stored) {
  const entry = upgrade("game", stored);
  if (entry && isSummary(entry)) return entry;
  setProblem(isNewer("game", stored) ? "newer" : "damaged", true);
  return null;
}

/** A copy of the game, free to change. @param {string} id @returns {Promise<Saved | null>} */
export async function findGame(id) {
  const active = loadGame(id);
  if (active) return active;
  const [stored, turns] = await Promise.all(
    STORES.map((name) => transact([name], "readonly", (store) => store.get(id))),
  );
  const summary = stored && summaryFrom(stored);
  const game = summary && Game.restore(summary.header, String(turns));
  return game ? { notes: summary.notes, game, pages: 0 } : null;
}

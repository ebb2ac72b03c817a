// The archive holds every game that has been left. A summary is stored apart from its turns, so
// that listing games replays none. Where a game is active too, the active copy is the newer.

import { boardText } from "../../core/board.js";
import { isObject, isRules, isTime } from "../../core/checks.js";
import { Game, isCount } from "../../core/game.js";
import { parsePlayedBoard } from "../../core/played-board.js";
import { splitsOf } from "../../core/splits.js";
import { pauseIfDue } from "../pauses.js";
import {
  activeGames,
  gameIds,
  loadBookmarks,
  loadGame,
  removeGame,
  stamp,
} from "./active-games.js";
import { loadBests, markBestsComplete, raiseBest } from "./bests.js";
import { onStoreChanged, resultOf, transact } from "./database.js";
import { markOf, restored } from "./merge.js";
import { setProblem } from "./problems.js";
import { bestKeyOf, hasValidCoaching, isBlank, isId, newId, ORIGINS } from "./saved-game.js";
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
 * @property {number} played its turns, power-ups among them
 * @property {number} [moves] the slides that stand, if that is another number
 * @property {boolean} over
 * @property {import("../../core/splits.js").Splits} [splits]
 */
/** @typedef {Summary & {turns: string}} Entry */
/** @typedef {IDBObjectStore[]} Stores in the order of `ALL_STORES` */
/** @import {Version} from "./merge.js" */

const STORES = ["games", "turns"];
export const ALL_STORES = [...STORES, "deleted", "unsent"];
const GAMES_AT_A_TIME = 1000;
const QUIET_AFTER_CHANGES = 300;

/** Reading very many summaries takes seconds, so it is done once at a time, and not at each change. */
const reading = {
  took: 0,
  /** @type {Promise<unknown>} */
  last: Promise.resolve(),
  /** The next read, shared by all who ask before it begins. @type {Promise<Summary[]> | null} */
  next: null,
};

/** @param {Saved} saved @returns {Entry} */
export function entryOf({ notes, game }) {
  const { header, score, played, over } = game;
  const board = boardText(game.board);
  const splits = splitsOf(game);
  const turns = game.turns.join("");
  const { moves } = game.position;
  const counts = moves === played ? { played } : { played, moves };
  return withVersion("game", { notes, header, board, score, ...counts, over, splits, turns });
}

/** Stores a game or a deletion's mark in place of the other. @param {Stores} stores @param {Version} version */
export function putEntry([games, texts, marks, unsent], { turns, ...summary }) {
  const { id } = summary.notes;
  for (const store of summary.deleted ? [games, texts] : [marks]) store.delete(id);
  (summary.deleted ? marks : games).put(summary, id);
  if (!summary.deleted) texts.put(turns, id);
  unsent.put(newId(), id);
}

/** An archived game, or the mark of its deletion. @param {Stores} stores @param {string} id
 * @returns {Promise<Version | null>} */
export async function getEntry(stores, id) {
  const asking = stores.slice(0, 3).map((store) => resultOf(store.get(id)));
  const [stored, turns, mark] = await Promise.all(asking);
  const summary = stored && summaryFrom(stored);
  if (isNewer("game", stored ?? mark)) throw new Error("It must not be written over.");
  if (summary) return typeof turns === "string" ? { ...summary, turns } : null;
  return mark ? { ...mark, turns: "" } : null;
}

/** All or none, over whatever is there. Games from elsewhere go through merge-games.js.
 * @param {Version[]} versions */
export async function archive(versions) {
  await transact(ALL_STORES, "readwrite", async (...stores) => {
    for (const version of versions) putEntry(stores, version);
  });
  countTowardsBests(/** @type {Entry[]} */ (versions.filter(({ deleted }) => !deleted)));
}

/** Notes that an archived game has been reviewed, in case it is resumed. @param {string} id */
export async function markArchivedReviewed(id) {
  const saved = await findGame(id);
  if (!saved || saved.game.over) return;
  saved.notes.reviewedAt = saved.game.played;
  await archive([entryOf(saved)]);
}

/** Leaves a mark, so that other devices delete it too. @param {Saved} saved @returns what undoes that */
export async function deleteArchived(saved) {
  const mark = markOf(entryOf(saved));
  await archive([mark]);
  return () => {
    Object.assign(saved.notes, restored(entryOf(saved), mark).notes);
    return archive([entryOf(saved)]);
  };
}

/** A burst of changes, as in a restore, is told of once. @param {() => void} listener @param {AbortSignal} [signal] */
export function onArchiveChanged(listener, signal) {
  let timer = 0;
  const later = () => {
    clearTimeout(timer);
    timer = setTimeout(
      () => signal?.aborted || listener(),
      Math.max(QUIET_AFTER_CHANGES, reading.took),
    );
  };
  onStoreChanged("games", later, signal);
}

export const hasArchivedGames = async () =>
  (await transact(["games"], "readonly", (games) => games.getAllKeys(null, 1))).length > 0;

/** The games here that no bookmark points at. */
function leftGameIds() {
  const { current, previous, next, byRules } = loadBookmarks();
  const marked = [current, previous, next?.id, ...Object.values(byRules)];
  return gameIds().filter((id) => !marked.includes(id));
}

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

/** @param {Summary[]} games */
export function countTowardsBests(games) {
  const bests = new Map();
  for (const { notes, header, score } of games) {
    const key = bestKeyOf(notes, header);
    if (key) bests.set(key, Math.max(score, bests.get(key) ?? 0));
  }
  for (const [key, score] of bests) raiseBest(key, score);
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
const newestFirst = (entries) => entries.sort((a, b) => b.notes.updated - a.notes.updated);

/** Every game, active or archived, newest first. It throws rather than give a partial list.
 * @param {(share: number) => void} [onProgress] */
export const allEntries = (onProgress) => readEntries(true, onProgress);

/** The same without their turns, which is much quicker.
 * @param {(share: number) => void} [onProgress] @returns {Promise<Summary[]>} */
export async function allSummaries(onProgress) {
  reading.next ??= reading.last.then(async () => {
    reading.next = null;
    const began = performance.now();
    const summaries = await readEntries(false, onProgress);
    reading.took = performance.now() - began;
    return summaries.filter((summary) => !wasNeverPlayed(summary));
  });
  reading.last = reading.next.catch(() => {});
  return [...(await reading.next)];
}

/** A game with no moves, which earlier releases archived too. @param {Summary} summary */
const wasNeverPlayed = ({ notes, header, played, score }) =>
  ["seed", "position"].includes(notes.origin) && !played && !header.undone && !score;

/** @param {boolean} withTurns whether to read the archived games' turns
 * @param {(share: number) => void} [onProgress] @returns {Promise<Entry[]>} */
async function readEntries(withTurns, onProgress) {
  // Read first, so that a game on its way into the archive is found in one place or the other.
  const byId = new Map(activeEntries().map((entry) => [entry.notes.id, entry]));
  const ids = await transact(["games"], "readonly", (games) => games.getAllKeys());
  for (let done = 0; done < ids.length; done += GAMES_AT_A_TIME) {
    if (done) onProgress?.(done / ids.length);
    const range = IDBKeyRange.bound(ids[done], ids[done + GAMES_AT_A_TIME - 1] ?? ids.at(-1));
    const [stored, keys, turns] = await transact(STORES, "readonly", (games, texts) => {
      const wanted = withTurns ? [texts.getAllKeys(range), texts.getAll(range)] : [];
      return Promise.all([games.getAll(range), ...wanted].map(resultOf));
    });
    const texts = new Map(keys?.map((key, at) => [key, turns[at]]));
    for (const entry of stored) {
      const summary = summaryFrom(entry);
      const id = summary?.notes.id ?? "";
      if (summary && !byId.has(id)) byId.set(id, { ...summary, turns: texts.get(id) ?? "" });
      await pauseIfDue();
    }
  }
  return newestFirst([...byId.values()]);
}

/** @param {any} summary */
const isSummary = ({ notes, header, board, score, played, moves = played, splits = {} }) =>
  isId(notes?.id) &&
  isTime(notes.updated) &&
  ORIGINS.includes(notes.origin) &&
  hasValidCoaching(notes) &&
  isRules(header?.rules) &&
  parsePlayedBoard(board) &&
  isObject(splits) &&
  Number.isFinite(score) &&
  [played, moves, header.undos, ...Object.values(splits)].every(isCount);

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

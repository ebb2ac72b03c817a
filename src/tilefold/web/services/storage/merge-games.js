// Bringing games from elsewhere into this browser's storage, by the rules of merge.js.

import { isTime } from "../../core/checks.js";
import { Game, isCount } from "../../core/game.js";
import { inBatches } from "../pauses.js";
import { loadBookmarks, loadGame, removeGame, saveBookmarks, saveGame } from "./active-games.js";
import { ALL_STORES, countTowardsBests, entryOf, getEntry, putEntry } from "./archive.js";
import { transact } from "./database.js";
import { isSame, mergeVersion, restored } from "./merge.js";
import { hasValidCoaching, isId, newId, newSaved, ORIGINS } from "./saved-game.js";
import { withVersion } from "./upgrades.js";

/** @import {Entry, Stores} from "./archive.js" */
/** @import {Version} from "./merge.js" */

const AT_A_TIME = 200;
const OPTIONAL_COUNTS = ["copiedAt", "bestToBeat", "autoplayedFrom", "reviewedAt", "rescues"];
const MOST_MOVES_EVER_MADE = 10_000_000;

/** @param {any} notes */
function hasValidHistory({ edits = [], base = [0, ""], firstId }) {
  const isEdit = (/** @type {any} */ edit) => typeof edit?.[0] === "string" && isCount(edit[1]);
  return (
    Array.isArray(edits) &&
    edits.every(isEdit) &&
    edits.reduce((sum, [, moves]) => sum + moves, 0) <= MOST_MOVES_EVER_MADE &&
    isCount(base?.[0]) &&
    typeof base[1] === "string" &&
    (firstId === undefined || isId(firstId))
  );
}

/**
 * Replays a game from outside. Notes that this release does not know are kept.
 * @param {any} stored of today's version @returns {Version | null} null if it is damaged
 */
export function checkVersion(stored) {
  const { notes: given, header, turns, deleted } = stored ?? {};
  const notes = { ...given };
  if (!isId(notes.id) || ![notes.started, notes.updated].every(isTime)) return null;
  if (!hasValidHistory(notes)) return null;
  if (deleted) return notes.edits ? withVersion("game", { notes, turns: "", deleted: true }) : null;
  if (!ORIGINS.includes(notes.origin) || !hasValidCoaching(notes)) return null;
  for (const name of OPTIONAL_COUNTS) if (!isCount(notes[name])) delete notes[name];
  notes.keptPlaying = Boolean(notes.keptPlaying);
  const game = header && typeof turns === "string" && Game.restore(header, turns);
  return game ? entryOf({ notes, game, pages: 0 }) : null;
}

/**
 * @param {Version[]} versions as `checkVersion` or `entryOf` gives them
 * @param {{fromServer?: boolean, restoreDeleted?: boolean, onProgress?: (done: number) => void}} [options]
 *   `restoreDeleted` brings back a game that was deleted, as when the player has asked for it
 */
export async function mergeGames(versions, options = {}) {
  const { fromServer = false, restoreDeleted = !fromServer, onProgress } = options;
  const report = {
    ids: /** @type {string[]} */ ([]),
    added: 0,
    diverged: 0,
    deletedCurrent: false,
  };

  /** @param {Version[]} batch @param {Stores} stores */
  async function mergeBatch(batch, stores) {
    /** @type {Map<string, Version | null>} */
    const archived = new Map();
    const load = async (/** @type {string} */ id) => archived.set(id, await getEntry(stores, id));
    await Promise.all(batch.map(({ notes }) => load(notes.id)));
    for (const version of batch) {
      // The active games are read and written with no wait between, since they may be in play.
      for (let missing = ""; ; missing = "") {
        /** @type {(id: string) => Version | null | undefined} */
        const find = (id) => {
          const active = loadGame(id);
          if (!active && !archived.has(id)) missing ||= id;
          return active ? entryOf(active) : archived.get(id);
        };
        const here = find(version.notes.id);
        const incoming = restoreDeleted && here ? restored(version, here) : version;
        const { id, changed, moved, diverged } = mergeVersion(incoming, find);
        if (missing) {
          await load(missing);
          continue;
        }
        report.deletedCurrent ||= changed.some(isMarkOfCurrent) && !moved.size;
        for (const kept of store(changed, moved)) {
          putEntry(stores, kept);
          archived.set(kept.notes.id, kept);
        }
        if (fromServer) noteAgreement(stores, version, find(version.notes.id));
        report.ids.push(id);
        report.added += Number(changed.length > 0);
        report.diverged += Number(diverged);
        break;
      }
    }
  }

  for (const batch of inBatches(versions, AT_A_TIME)) {
    await transact(ALL_STORES, "readwrite", (...stores) => mergeBatch(batch, stores));
    countTowardsBests(/** @type {Entry[]} */ (batch.filter(({ deleted }) => !deleted)));
    onProgress?.(report.ids.length);
  }
  return report;
}

/** @param {Version} version */
const isMarkOfCurrent = ({ deleted, notes }) => deleted && notes.id === loadBookmarks().current;

/** @param {Stores} stores @param {Version} theirs @param {Version | null | undefined} ours */
function noteAgreement([, , , unsent], theirs, ours) {
  if (ours && isSame(ours, theirs)) unsent.delete(theirs.notes.id);
  else unsent.put(newId(), theirs.notes.id);
}

/**
 * Saves those that are active, and gives the others. A game stays active under a new id.
 * @param {Version[]} changed @param {Map<string, string>} moved
 */
function store(changed, moved) {
  const leaving = [...moved].filter(([id]) => loadGame(id));
  const isActive = (/** @type {string} */ id) =>
    leaving.some(([, to]) => to === id) || (!moved.has(id) && loadGame(id));
  const others = [];
  for (const version of changed) {
    const active = isActive(version.notes.id);
    if (active && !version.deleted) saveVersion(/** @type {Entry} */ (version));
    else others.push(version);
    if (active && version.deleted) leaving.push([version.notes.id, ""]);
  }
  for (const [from, to] of leaving) replaceActive(from, to);
  return others;
}

/** @param {Entry} entry */
function saveVersion({ notes, header, turns }) {
  saveGame({ notes, game: /** @type {Game} */ (Game.restore(header, turns)), pages: 0 });
}

/** @param {string} from @param {string} to a game that is not active leaves its places empty */
function replaceActive(from, to) {
  const { current, previous, next, byRules } = loadBookmarks();
  const leaving = loadGame(from);
  let taking = loadGame(to) ? to : "";
  if (!taking && leaving && current === from) {
    const dealt = newSaved(new Game(leaving.game.rules), "solo");
    saveGame(dealt);
    taking = dealt.notes.id;
  }
  const follow = (/** @type {string} */ id) => (id === from ? taking : id);
  saveBookmarks({
    current: follow(current),
    previous: follow(previous),
    next: next?.id === from ? null : next,
    byRules: Object.fromEntries(Object.entries(byRules).map(([key, id]) => [key, follow(id)])),
  });
  removeGame(from);
}

// The active games: the current one, the one before it, and one for each set of rules.
// They are in localStorage; all others are in the archive. Old turns are stored in pages, so
// saving a move costs the same however long the game is.

import { Game, isCount, withoutTimes } from "../../core/game.js";
import { keysFrom, read, readText, removeNow, write, writeText } from "./local.js";
import { hasValidCoaching } from "./saved-game.js";

/** @import {Saved} from "./saved-game.js" */

const PAGE = 256;

/**
 * @typedef {object} Bookmarks
 * @property {string} current
 * @property {string} previous the game that Undo returns to from the start of the current one
 * @property {{id: string, at: number} | null} next the game that Redo returns to, from that turn
 * @property {Record<string, string>} byRules the game in progress for each set of rules
 */

/** @param {Saved} saved */
export function saveGame(saved) {
  const { notes, game, pages: before } = saved;
  const pages = Math.floor(Math.max(0, game.turns.length - 1) / PAGE);
  const page = (/** @type {number} */ n) => game.turns.slice(n * PAGE, (n + 1) * PAGE).join("");
  for (let n = before; n < pages; n++) writeText(`turns:${notes.id}:${n}`, page(n));
  write(`game:${notes.id}`, { notes, header: game.header, pages, tail: page(pages) });
  for (let n = pages; n < before; n++) writeText(`turns:${notes.id}:${n}`, null);
  saved.pages = pages;
}

/** @param {string} id @returns {Saved | null} */
export function loadGame(id) {
  /** @type {(entry: any) => Saved | null} */
  const revive = ({ notes, header, pages, tail }) => {
    if (notes.id !== id || ![pages, notes.started, notes.updated].every(isCount)) return null;
    if (!hasValidCoaching(notes)) return null;
    let turns = "";
    for (let n = 0; n < pages; n++) {
      const page = readText(`turns:${id}:${n}`) ?? "";
      if (withoutTimes(page).length !== PAGE) return null;
      turns += page;
    }
    const game = Game.restore(header, turns + tail);
    return game && { notes, game, pages };
  };
  return read(`game:${id}`, revive, `turns:${id}:`);
}

/** @param {string} id */
export function removeGame(id) {
  for (const key of [`game:${id}`, ...keysFrom(`turns:${id}:`)]) removeNow(key);
}

export const gameIds = () => keysFrom("game:").map((key) => key.slice("game:".length));

export const activeGames = () => gameIds().flatMap((id) => loadGame(id) ?? []);

/** Changes whenever the bookmarks or that game do. @param {string} id */
export const stamp = (id) => `${readText("bookmarks")}${readText(`game:${id}`)}`;

/** @returns {Bookmarks} */
export function loadBookmarks() {
  /** @type {(entry: any) => Bookmarks | false} */
  const revive = ({ current, previous, next, byRules }) =>
    [current, previous, ...Object.values(byRules)].every((id) => typeof id === "string") && {
      current,
      previous,
      next,
      byRules: { ...byRules },
    };
  return read("bookmarks", revive) ?? { current: "", previous: "", next: null, byRules: {} };
}

/** @param {Bookmarks} bookmarks */
export const saveBookmarks = (bookmarks) => write("bookmarks", bookmarks);

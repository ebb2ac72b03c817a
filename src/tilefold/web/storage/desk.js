// The desk holds the games within reach, and the best scores. Other games are on the shelf.
// Old turns are sealed in pages, so saving a move costs the same however long the game is.

import { Game, isCount } from "../core/game.js";
import { keysFrom, read, readText, release, write, writeText } from "./local.js";

const PAGE = 256;

/**
 * @typedef {object} Notes what this browser knows of a game beyond its record
 * @property {string} id
 * @property {number} started
 * @property {number} updated
 * @property {boolean} practice it sets no best score
 * @property {boolean} keptPlaying
 */
/** @typedef {{notes: Notes, game: Game, pages: number}} Saved `pages` are those on the desk */
/**
 * @typedef {object} Bookmarks
 * @property {string} current
 * @property {string} previous the game that Undo returns to from the start of the current one
 * @property {{id: string, at: number} | null} next the game that Redo returns to, from that turn
 * @property {Record<string, string>} byRules the game in progress for each set of rules
 */

export const newId = () =>
  [Date.now(), ...crypto.getRandomValues(new Uint32Array(1))].map((n) => n.toString(36)).join("-");

/** @param {unknown} id @returns {id is string} */
export const isId = (id) => typeof id === "string" && /^\w{1,20}-\w{1,20}$/.test(id);

/** @param {Game} game @param {boolean} practice @returns {Saved} */
export function newSaved(game, practice) {
  const now = Date.now();
  const notes = { id: newId(), started: now, updated: now, practice, keptPlaying: false };
  return { notes, game, pages: 0 };
}

/** A dealt game that nobody has touched is not worth keeping. @param {Saved} saved */
export const isBlank = ({ game, notes }) => !game.turns.length && !game.score && !notes.practice;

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
    let turns = "";
    for (let n = 0; n < pages; n++) {
      turns += readText(`turns:${id}:${n}`) ?? "";
      if (turns.length !== (n + 1) * PAGE) return null;
    }
    const game = Game.restore(header, turns + tail);
    return game && { notes, game, pages };
  };
  return read(`game:${id}`, revive, `turns:${id}:`);
}

/** @param {string} id */
export function removeGame(id) {
  for (const key of [`game:${id}`, ...keysFrom(`turns:${id}:`)]) release(key);
}

export const gameIds = () => keysFrom("game:").map((key) => key.slice("game:".length));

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

/** The games on the desk that no bookmark points at. */
export function leftGameIds() {
  const { current, previous, next, byRules } = loadBookmarks();
  const marked = [current, previous, next?.id, ...Object.values(byRules)];
  return gameIds().filter((id) => !marked.includes(id));
}

/** @returns {Record<string, number>} by rules key */
export const loadBests = () =>
  read("bests", ({ scores }) => Object.values(scores).every(isCount) && { ...scores }) ?? {};

/** @param {string} key @param {number} score */
export function raiseBest(key, score) {
  const scores = loadBests();
  if (score > (scores[key] ?? 0)) write("bests", { scores: { ...scores, [key]: score } });
}

// A game with what this browser knows of it beyond its record.

/** @import {Game} from "../../core/game.js" */

/** Where a game came from. "practice" is an older game that is only known to set no best score. */
export const ORIGINS = /** @type {const} */ ([
  "solo",
  "daily",
  "ranked",
  "race",
  "position",
  "seed",
  "import",
  "copy",
  "practice",
]);

/**
 * @typedef {(typeof ORIGINS)[number]} Origin
 * @typedef {object} Notes
 * @property {string} id
 * @property {number} started
 * @property {number} updated when its board last changed
 * @property {Origin} origin
 * @property {boolean} keptPlaying
 * @property {number} [copiedAt] for a copy, the number of moves that it began with
 * @property {number} [bestToBeat] the best score when its first move was made
 */
/** @typedef {{notes: Notes, game: Game, pages: number}} Saved `pages` are those in localStorage */

export const newId = () =>
  [Date.now(), ...crypto.getRandomValues(new Uint32Array(1))].map((n) => n.toString(36)).join("-");

/** @param {unknown} id @returns {id is string} */
export const isId = (id) => typeof id === "string" && /^\w{1,20}-\w{1,20}$/.test(id);

/** @param {Game} game @param {Origin} origin @returns {Saved} */
export function newSaved(game, origin) {
  const now = Date.now();
  const notes = { id: newId(), started: now, updated: now, origin, keptPlaying: false };
  return { notes, game, pages: 0 };
}

/** A deal or a copy that nobody has touched is not worth keeping. @param {Saved} saved */
export const isBlank = ({ game, notes }) =>
  notes.origin === "copy"
    ? notes.updated === notes.started
    : notes.origin === "solo" && !game.turns.length && !game.score;

/** @param {Saved | null} saved */
export const isInProgress = (saved) => saved !== null && !isBlank(saved) && !saved.game.over;

/** Why a game sets no best score; "" if it does. @param {Notes} notes @param {boolean} assisted */
export function whyNoBest({ origin }, assisted) {
  if (!["solo", "daily", "ranked"].includes(origin)) return origin;
  return assisted ? "assisted" : "";
}

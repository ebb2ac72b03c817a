// A game with what this browser knows of it beyond its record.

import { isCount, withoutTimes } from "../../core/game.js";
import { rulesKey } from "../../core/rules.js";

/** @import {Game} from "../../core/game.js" */
/** @import {Rules} from "../../core/rules.js" */

/** Where a game came from. "practice" is an older game that is only known to set no best score. */
export const ORIGINS = /** @type {const} */ ([
  "solo",
  "daily",
  "ranked",
  "race",
  "room",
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
 * @property {Edits} [edits] merge.js tells by these which of two copies is the later
 * @property {[number, string]} [base] the moves that it had before any edits: so many of its
 *   present ones, and then those that have since been replaced
 * @property {string} [firstId] of a game that was given a new id, as one of two versions
 * @property {number} [copiedAt] for a copy, the number of moves that it began with
 * @property {number} [bestToBeat] the best score when its first move was made
 * @property {number} [autoplayedFrom] the index of the first turn that autoplay made
 * @property {number} [reviewedAt] the moves that had been played when it was reviewed at no cost
 * @property {number} [rescues] how many there were; only a coached game has this
 * @property {Coaching} [coaching] and this
 */
/**
 * @typedef {object} Coaching how a game was played with "Coach me"
 * @property {number[]} rescuedAt the index of each turn that was a rescue
 * @property {number} unchecked the moves that the coach did not see
 * @property {boolean} strict whether "Strict" was on for any move
 * @property {boolean} hinted it had other help too. Its record is `assisted` either way
 */
/** @typedef {[string, number][]} Edits each sitting at a game, and the moves made in it */
/** @typedef {{notes: Notes, game: Game, pages: number}} Saved `pages` are those in localStorage */

export const newId = () =>
  [Date.now(), ...crypto.getRandomValues(new Uint32Array(1))].map((n) => n.toString(36)).join("-");

/** @param {unknown} id @returns {id is string} */
export const isId = (id) => typeof id === "string" && /^\w{1,20}-\w{1,20}$/.test(id);

/** @param {Game} game @param {Origin} origin @returns {Saved} */
export function newSaved(game, origin) {
  const now = Date.now();
  const notes = { id: newId(), started: now, updated: now, origin, keptPlaying: false, edits: [] };
  return { notes, game, pages: 0 };
}

const SITTING = newId().slice(-6);

/**
 * After each step.
 * @param {Saved} saved
 * @param {string[]} [undone] for a new turn: those that could have been redone before it
 */
export function noteStep({ notes, game }, undone) {
  // Later than before, even if another device's clock is ahead.
  notes.updated = Math.max(Date.now(), notes.updated + 1);
  if (!undone) return;
  const turn = game.played - 1;
  const [shared, rest] = notes.base ?? [notes.edits ? 0 : turn + undone.length, ""];
  const replaced = withoutTimes(undone.slice(0, Math.max(0, shared - turn)).join(""));
  if (shared) notes.base = [Math.min(shared, turn), replaced + rest];
  notes.edits ??= [];
  const last = notes.edits.at(-1);
  if (last?.[0] === SITTING) last[1]++;
  else notes.edits.push([SITTING, 1]);
}

/** A deal, a position or a copy that nobody has touched is not worth keeping.
 * @param {{notes: Notes, game: Game}} saved */
export const isBlank = ({ game, notes }) =>
  notes.origin === "copy"
    ? notes.updated === notes.started
    : ["solo", "seed", "position"].includes(notes.origin) && !game.turns.length && !game.score;

/** @param {Saved | null} saved */
export const isInProgress = (saved) => saved !== null && !isBlank(saved) && !saved.game.over;

/**
 * Why a game sets no unaided best score; "" if it does. A "coached" one has a best of its own.
 * @param {Notes} notes @param {boolean} assisted
 */
export function whyNoBest({ origin, coaching }, assisted) {
  if (!["solo", "daily", "ranked"].includes(origin)) return origin;
  if (coaching && !coaching.hinted) return "coached";
  return assisted ? "assisted" : "";
}

/** Names a best score. @param {Rules} rules @param {boolean} coached */
export const bestKey = (rules, coached) => rulesKey(rules) + (coached ? "/coached" : "");

/**
 * The best score that a game counts towards; "" if none.
 * @param {Notes} notes @param {{rules: Rules, assisted: boolean}} game or its header
 */
export function bestKeyOf(notes, { rules, assisted }) {
  const why = whyNoBest(notes, assisted);
  return !why || why === "coached" ? bestKey(rules, Boolean(why)) : "";
}

/** For a hint, autoplay and the like. @param {Saved} saved */
export function noteHelp({ notes, game }) {
  game.assisted = true;
  if (notes.coaching) notes.coaching.hinted = true;
}

/** A move from here could be one that its review showed. @param {Saved} saved */
export const isBehindReview = ({ notes, game }) => game.played < (notes.reviewedAt ?? 0);

/** @param {any} notes */
export function hasValidCoaching({ rescues, coaching }) {
  if (coaching === undefined) return rescues === undefined;
  const { rescuedAt, unchecked, strict, hinted } = coaching ?? {};
  return (
    Array.isArray(rescuedAt) &&
    [rescues, unchecked, ...rescuedAt].every(isCount) &&
    [strict, hinted].every((flag) => typeof flag === "boolean")
  );
}

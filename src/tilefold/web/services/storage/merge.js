// Which copy of a game wins. Imports, matches, backups and the server's copy all ask here.
//
// Each version of a game has a history: the moves that it came with, from a match or an earlier
// release, and then its `edits`, the sittings in which it was played. A version replaces another
// whose history is the start of its own. Two whose histories diverge are both kept, under ids that
// depend only on where they diverge. So the order of merges makes no difference.

import { withoutTimes } from "../../core/game.js";
import { fingerprint } from "../files/fingerprint.js";
import { withVersion } from "./upgrades.js";

/** @import {Header} from "../../core/game.js" */
/** @import {Notes} from "./saved-game.js" */
/**
 * @typedef {object} Version a game at one time, or the mark that its deletion leaves
 * @property {Pick<Notes, "id" | "started" | "updated"> & Partial<Notes>} notes
 * @property {string} turns
 * @property {Header} [header]
 * @property {boolean} [deleted]
 */

/** The sitting that stands for bringing a deleted game back. */
const RESTORED = "restored";

/** The origins of games that were played under a referee. */
export const REFEREED = ["race", "room", "daily", "ranked"];

/** @param {Version} version */
const movesOf = ({ turns }) => withoutTimes(turns);

/** The moves that it came with. @param {Version} version */
function baseOf(version) {
  const { base, edits } = version.notes;
  if (!base) return edits ? "" : movesOf(version);
  return movesOf(version).slice(0, base[0]) + base[1];
}

/** One entry for each move that was ever made. @param {Version} version */
const historyOf = (version) => [
  ...baseOf(version),
  ...(version.notes.edits ?? []).flatMap(([sitting, moves]) => Array(moves).fill(sitting)),
];

/** @param {ArrayLike<string>} a @param {ArrayLike<string>} b */
function sharedLength(a, b) {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at;
}

/** All of it but its turns. @param {Version} version */
export const textOf = ({ notes, header, deleted }) =>
  JSON.stringify(withVersion("game", { notes, header, deleted }));

/** @param {Version} a @param {Version} b */
export const isSame = (a, b) => a.turns === b.turns && textOf(a) === textOf(b);

/** What a deletion leaves: the history alone, so it removes no move that it has not seen.
 * @param {Version} version @returns {Version} */
export function markOf(version) {
  const { id, firstId, started, updated, edits = [] } = version.notes;
  const moves = baseOf(version);
  /** @type {Version["notes"]} */
  const notes = { id, firstId, started, updated, edits, base: moves ? [0, moves] : undefined };
  return withVersion("game", { notes, turns: "", deleted: true });
}

/**
 * The version as it must be to come back, on every device, if `kept` shows that it was deleted.
 * Of two that are brought back, the one that was played further is still the later.
 * @template {Version} Kind @param {Kind} version @param {Version} kept @returns {Kind}
 */
export function restored(version, kept) {
  const all = kept.notes.edits ?? [];
  const end = kept.deleted ? all.length : all.map(([sitting]) => sitting).lastIndexOf(RESTORED);
  const edits = all.slice(0, end);
  if (end < 0 || !follows({ ...kept, notes: { ...kept.notes, edits } }, version)) return version;
  const moves = baseOf(kept);
  const shared = sharedLength(moves, movesOf(version));
  const base = moves ? [shared, moves.slice(shared)] : undefined;
  edits.push([RESTORED, historyOf(version).length + 1]);
  return { ...version, notes: { ...version.notes, edits, base } };
}

/** Whether `later` is `earlier`, or has come from it. @param {Version} later @param {Version} earlier */
function follows(later, earlier) {
  const [ours = [], theirs = []] = [later.notes.edits, earlier.notes.edits];
  if (!theirs.length) return baseOf(later).startsWith(baseOf(earlier));
  const last = theirs.length - 1;
  return (
    baseOf(later) === baseOf(earlier) &&
    theirs.every(
      ([sitting, moves], at) =>
        ours[at]?.[0] === sitting && (at < last ? ours[at][1] === moves : ours[at][1] >= moves),
    )
  );
}

/** Between two with the same history, the first of these that differs decides. @param {Version} version */
function rankOf(version) {
  const { notes, header, turns, deleted } = version;
  const text = textOf(version);
  const flags = [header?.assisted, notes.coaching?.hinted, notes.reviewedAt, notes.keptPlaying];
  const numbers = [deleted, /\d/.test(turns), notes.updated, ...flags, text.length];
  return [...numbers.map((value) => Number(value ?? 0)), text, turns];
}

/** The one that stands for both; null if they have diverged.
 * @template {Version} Kind @param {Kind} a @param {Kind} b */
function laterOf(a, b) {
  const [aFollows, bFollows] = [follows(a, b), follows(b, a)];
  if (!aFollows || !bFollows) return aFollows ? a : bFollows ? b : null;
  const [first, second] = [rankOf(a), rankOf(b)];
  const at = first.findIndex((value, at) => value !== second[at]);
  return at >= 0 && second[at] > first[at] ? b : a;
}

/** Of two that have diverged, the one that needs another id.
 * @template {Version} Kind @param {Kind} a @param {Kind} b @param {Set<string>} tried ids
 * @returns {[Kind, Kind]} before and after */
function renameOneOf(a, b, tried) {
  const [first, second] = [a, b].map(historyOf);
  const at = sharedLength(first, second);
  const [version, history] = first[at] > second[at] ? [a, first] : [b, second];
  const { firstId = version.notes.id } = version.notes;
  let id = fingerprint(`${firstId} ${history.slice(0, at + 1)}`);
  // Only a damaged file can lead back to an id, and the search must end even then.
  while (tried.has(id)) id = fingerprint(id);
  return [version, { ...version, notes: { ...version.notes, id, firstId } }];
}

/**
 * What has to change among the kept games for one more version to be among them.
 * @template {Version} Kind
 * @param {Kind} incoming @param {(id: string) => Kind | null | undefined} find
 */
export function mergeVersion(incoming, find) {
  /** @type {Kind[]} */
  const changed = [];
  /** The new id of each kept game that has had to give up its own. @type {Map<string, string>} */
  const moved = new Map();
  const tried = new Set();
  let { id } = incoming.notes;
  let diverged = false;
  /** The kept game that is looking for a place; "" while the incoming one is. */
  let displaced = "";
  for (let moving = incoming; ; ) {
    const here = find(moving.notes.id);
    const kept = here ? laterOf(here, moving) : moving;
    if (kept && kept !== here) changed.push(kept);
    if (kept || !here) return { id, changed, moved, diverged: diverged && changed.length > 0 };
    const [leaving, renamed] = renameOneOf(here, moving, tried.add(here.notes.id));
    diverged ||= !here.deleted && !moving.deleted;
    if (leaving === here) {
      changed.push(moving);
      displaced = here.notes.id;
    }
    if (displaced) moved.set(displaced, renamed.notes.id);
    else id = renamed.notes.id;
    moving = renamed;
  }
}

// Which copy of a game wins. Imports, matches, backups and the server's copy all ask here.
//
// A game's `edits` list the sittings in which it was played, each with its number of moves. One
// version follows another if its list carries the other's on. Two that have parted are both kept,
// under ids that depend only on where they parted, so the order of merges makes no difference.
// A game that was never played here, or only in an earlier release, is compared by its turns.

import { withoutTimes } from "../../core/game.js";
import { fingerprint } from "../files/fingerprint.js";
import { editsOf } from "./saved-game.js";
import { withVersion } from "./upgrades.js";

/** @import {Header} from "../../core/game.js" */
/** @import {Edits, Notes} from "./saved-game.js" */
/**
 * @typedef {object} Version a game at one time, or the mark that its deletion leaves
 * @property {Pick<Notes, "id" | "started" | "updated"> & Partial<Notes>} notes
 * @property {string} turns
 * @property {Header} [header]
 * @property {boolean} [deleted]
 */

/** The origins of games that were played under a referee. */
export const REFEREED = ["race", "room", "daily", "ranked"];

/** @param {Version} version */
const movesOf = ({ turns }) => withoutTimes(turns);

/** @param {Version} version */
const editsIn = (version) => editsOf(version.notes, movesOf(version).length);

/** All of it but its turns. @param {Version} version */
export const textOf = ({ notes, header, deleted }) =>
  JSON.stringify(withVersion("game", { notes, header, deleted }));

/** @param {Version} a @param {Version} b */
export const isSame = (a, b) => a.turns === b.turns && textOf(a) === textOf(b);

/** It holds no move, and removes no move that it has not seen. @param {Version} version @returns {Version} */
export function markOf(version) {
  const { id, started, updated } = version.notes;
  const notes = { id, started, updated, edits: editsIn(version) };
  return withVersion("game", { notes, turns: "", deleted: true });
}

/** The notes with which a deleted game comes back, on every device. @template {Version["notes"]} Kind
 * @param {Kind} notes @param {Version} mark @returns {Kind} */
export const revived = (notes, mark) => ({ ...notes, edits: [...editsIn(mark), ["back", 1]] });

/** Whether `later` is `earlier`, or has come from it. @param {Version} later @param {Version} earlier */
export function follows(later, earlier) {
  const [ours, theirs] = [later.notes.edits, earlier.notes.edits];
  if (theirs) {
    const last = theirs.length - 1;
    return theirs.every(
      ([sitting, moves], at) =>
        ours?.[at]?.[0] === sitting && (at < last ? ours[at][1] === moves : ours[at][1] >= moves),
    );
  }
  const [[origin, moves]] = editsIn(earlier);
  // A mark has no turns to compare. Only a refereed game cannot have gone another way elsewhere.
  const isRefereed = REFEREED.includes(earlier.notes.origin ?? "");
  if (ours && later.deleted) return ours[0][0] === origin || (isRefereed && ours[0][1] >= moves);
  return ours?.[0][0] === origin || movesOf(later).startsWith(movesOf(earlier));
}

/** Between two with the same moves, the first of these that differs decides. @param {Version} version */
function rankOf(version) {
  const { notes, header, turns, deleted } = version;
  const text = textOf(version);
  const flags = [header?.assisted, notes.coaching?.hinted, notes.reviewedAt, notes.keptPlaying];
  const numbers = [deleted, /\d/.test(turns), notes.updated, ...flags, text.length];
  return [...numbers.map((value) => Number(value ?? 0)), text, turns];
}

/** The one that stands for both; null if they have parted.
 * @template {Version} Kind @param {Kind} a @param {Kind} b */
function laterOf(a, b) {
  const [aFollows, bFollows] = [follows(a, b), follows(b, a)];
  if (!aFollows || !bFollows) return aFollows ? a : bFollows ? b : null;
  const [first, second] = [rankOf(a), rankOf(b)];
  const at = first.findIndex((value, at) => value !== second[at]);
  return at >= 0 && second[at] > first[at] ? b : a;
}

/** Of two that have parted, the one that gives up the id, and its new id.
 * @template {Version} Kind @param {Kind} a @param {Kind} b @returns {[Kind, string]} */
function giveWay(a, b) {
  const [first, second] = [a, b].map((version) =>
    a.notes.edits || b.notes.edits
      ? editsIn(version).flatMap(([sitting, moves]) => Array(moves).fill(sitting))
      : [...movesOf(version)],
  );
  let at = 0;
  while (at < first.length && first[at] === second[at]) at++;
  const [leaving, steps] = (first[at] ?? "") > (second[at] ?? "") ? [a, first] : [b, second];
  const id = fingerprint(`${leaving.notes.started} ${steps.slice(0, at + 1)}`);
  return [leaving, id === leaving.notes.id ? fingerprint(id) : id];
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
  let { id } = incoming.notes;
  let parted = false;
  /** The kept game that is looking for a place; "" while the incoming one is. */
  let displaced = "";
  for (let moving = incoming; ; ) {
    const here = find(moving.notes.id);
    const kept = here ? laterOf(here, moving) : moving;
    if (kept && kept !== here) changed.push(kept);
    if (kept || !here) return { id, changed, moved, parted: parted && changed.length > 0 };
    const [leaving, newId] = giveWay(here, moving);
    parted ||= !here.deleted && !moving.deleted;
    if (leaving === here) {
      changed.push(moving);
      displaced = here.notes.id;
    }
    if (displaced) moved.set(displaced, newId);
    else id = newId;
    moving = { ...leaving, notes: { ...leaving.notes, id: newId } };
  }
}

// What this browser knows of the server's copy, so that only changes travel.
// It can always be thrown away: everything is then compared again.

import { isObject } from "../../core/checks.js";
import { isCount } from "../../core/game.js";
import { fingerprint } from "../files/fingerprint.js";
import { fileAddress } from "../site.js";
import { read, write, writeText } from "../storage/local.js";

/** @import {Item} from "./items.js" */
/**
 * @typedef {object} Agreed an item as both sides have it
 * @property {string} digest its fingerprint
 * @property {{base: number, keep: number, digest: string}} [start] the first of a game's turns
 * @property {string[]} [unanswered] fingerprints of what was sent since, and may have been stored
 */
/**
 * @typedef {object} CopyRecord
 * @property {string} owner the fingerprint of the token
 * @property {string} release that could not read the `unread` items
 * @property {number} since the server's revision
 * @property {boolean} isBehind the server may have more, which comes before anything is sent
 * @property {number} at when the copy was last complete; 0 if never
 * @property {Record<string, Agreed>} agreed by key, for all but archived games
 * @property {string[]} unread keys that a newer page has written. They are never written over
 * @property {Item} [board] it waits until the games that it names have come
 */

// So many characters from the end are sent again, since an undo may change them.
const ALWAYS_RESENT = 200;
// Of one item, so that the record does not grow while the server cannot be reached.
const MOST_UNANSWERED = 20;

/** Null if there is none that still holds. @param {string} token @returns {CopyRecord | null} */
export function loadRecord(token) {
  const record = read(
    "copy",
    (entry) =>
      [entry.since, entry.at].every(isCount) &&
      isObject(entry.agreed) &&
      Array.isArray(entry.unread) &&
      entry,
  );
  const mayReadMore = record?.unread.length && record.release !== fileAddress("");
  return record?.owner === fingerprint(token) && !mayReadMore ? record : null;
}

/** @param {CopyRecord} record */
export const saveRecord = (record) => write("copy", record);

export const dropRecord = () => writeText("copy", null);

/** @param {string} token @returns {CopyRecord} */
export function newRecord(token) {
  const [owner, release] = [fingerprint(token), fileAddress("")];
  return { owner, release, since: 0, isBehind: true, at: 0, agreed: {}, unread: [] };
}

/** @type {WeakMap<Item, string>} */
const digests = new WeakMap();

/** @param {Item} item */
function digestOf(item) {
  const digest = digests.get(item) ?? fingerprint(item.data + item.turns);
  digests.set(item, digest);
  return digest;
}

/**
 * After a send with no answer, not even an item that has been changed back is agreed.
 * @param {Item} item @param {CopyRecord} record
 */
export const isAgreed = (item, { agreed }) =>
  agreed[item.key]?.digest === digestOf(item) && !agreed[item.key].unanswered;

/** Whether this browser sent it, and heard no answer. @param {Item} item @param {CopyRecord} record */
export const isOwn = (item, { agreed }) =>
  Boolean(agreed[item.key]?.unanswered?.includes(digestOf(item)));

/**
 * Saves what is about to be sent, in case no answer is heard. Games need no such note, since their
 * histories tell which version is the later.
 * @param {Item[]} items @param {CopyRecord} record
 */
export function noteSending(items, record) {
  const fresh = items.filter((item) => !item.key.startsWith("game/") && !isOwn(item, record));
  for (const item of fresh) {
    const { digest = "", unanswered = [] } = record.agreed[item.key] ?? {};
    const latest = [...unanswered, digestOf(item)].slice(-MOST_UNANSWERED);
    record.agreed[item.key] = { digest, unanswered: latest };
  }
  if (fresh.length) saveRecord(record);
}

/** @param {Item} item @param {number} base its revision on the server @returns {Agreed} */
export function agreementOn(item, base) {
  const keep = item.turns.length - ALWAYS_RESENT;
  if (keep <= 0) return { digest: digestOf(item) };
  return {
    digest: digestOf(item),
    start: { base, keep, digest: fingerprint(item.turns.slice(0, keep)) },
  };
}

/** The item without the turns that the server has. @param {Item} item @param {CopyRecord} record */
export function changeFor({ key, data, turns }, { agreed }) {
  const { base = 0, keep = 0, digest } = agreed[key]?.start ?? {};
  if (digest !== fingerprint(turns.slice(0, keep))) return { key, data, turns };
  return { key, data, turns: turns.slice(keep), keep, base };
}

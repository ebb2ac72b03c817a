// One exchange with the server's copy: changes go out, and other devices' changes come in.
// Nothing here deletes because the server lacks it. Only a deletion's own mark does.

import { Refusal } from "../../core/refusal.js";
import { fetchAccount } from "../devices.js";
import { askAs } from "../player.js";
import { gameIds } from "../storage/active-games.js";
import { readText } from "../storage/local.js";
import { mergeGames } from "../storage/merge-games.js";
import { markAllUnsent, markSent, readUnsent } from "../storage/unsent.js";
import { gameItem, gameKey, localItems, readGames, takeItem } from "./items.js";
import {
  agreementOn,
  changeFor,
  dropRecord,
  isAgreed,
  isOwn,
  loadRecord,
  newRecord,
  noteSending,
  saveRecord,
} from "./record.js";

/** @import {Session} from "../session.js" */
/** @import {Item} from "./items.js" */
/** @import {CopyRecord} from "./record.js" */
/**
 * @typedef {object} Answer docs/api.md describes it
 * @property {number} revision
 * @property {(Item & {revision: number})[]} items
 * @property {Record<string, number>} stored
 * @property {boolean} more
 * @property {boolean} lost
 * @property {boolean} known
 * @property {string | null} full
 */

const MOST_ITEMS = 200;
const MOST_CHARACTERS = 100_000;
// A browser sends no more than 64 kB for a page that is closing.
const MOST_BYTES_ON_LEAVING = 50_000;

/** @param {Item} item */
const isSetting = ({ key }) => key.startsWith("setting/");

/** @param {Item[]} items @param {CopyRecord} record */
const changedAmong = (items, record) =>
  items.filter((item) => !isAgreed(item, record) && !record.unread.includes(item.key));

/**
 * As many as one request should take, and at least one.
 * @param {Item[]} items @param {CopyRecord} record
 */
function firstOf(items, record) {
  let size = 0;
  return items.slice(0, MOST_ITEMS).filter((item, at) => {
    const { data, turns } = changeFor(item, record);
    size += data.length + turns.length;
    return !at || size <= MOST_CHARACTERS;
  });
}

/** For a page that may be closing, and will hear no answer. @param {string} token @param {Session} session */
export function sendOnLeaving(token, session) {
  const saved = loadRecord(token);
  const record = saved ?? newRecord(token);
  let size = 0;
  const sent = changedAmong(localItems(session), record)
    .slice(0, MOST_ITEMS)
    .filter((item) => {
      const bytes = new Blob([JSON.stringify(changeFor(item, record))]).size;
      size += size + bytes <= MOST_BYTES_ON_LEAVING ? bytes : Infinity;
      return size <= MOST_BYTES_ON_LEAVING;
    });
  if (!sent.length) return;
  // Only an exchange may begin a record, since the archive must then be compared too.
  if (saved) noteSending(sent, saved);
  const changes = sent.map((item) => changeFor(item, record));
  // What does not arrive is sent at the next visit.
  askAs(token, "POST", "copy", { since: record.since, changes }, true).catch(() => {});
}

/**
 * @param {string} token @param {Session} session
 * @param {{extra: Item[], sends: boolean, isPlaying: () => boolean, isEmpty?: boolean}} options
 *   `extra` is sent too; `isEmpty` if the copy is known to hold nothing yet
 */
export async function exchange(token, session, { extra, sends, isPlaying, isEmpty }) {
  let record = loadRecord(token);
  let unsent = await readUnsent(MOST_ITEMS, record?.unread.map((key) => key.slice(5)) ?? []);
  // The archive says whose copy it has been compared with, in case it alone was cleared.
  if (!record || unsent.owner !== record.owner) {
    record = { ...newRecord(token), isBehind: !isEmpty };
    await markAllUnsent(record.owner);
    saveRecord(record);
    unsent = await readUnsent(MOST_ITEMS, []);
  }
  // Something may have been sent while the archive was read.
  record = loadRecord(token) ?? record;
  const active = gameIds();
  const archived = unsent.games.filter(({ notes }) => !active.includes(notes.id));
  // Deletions come first, since they make room.
  archived.sort((a, b) => Number(b.deleted ?? 0) - Number(a.deleted ?? 0));
  // An item with no data is a removal, which is done once it is no longer listed.
  const wanted = extra.filter(({ key, data }) => data || key in record.agreed);
  const items = [...localItems(session), ...archived.map(gameItem), ...wanted];
  const changed = sends ? changedAmong(items, record) : [];
  const sent = record.isBehind ? [] : firstOf(changed, record);
  const changes = sent.map((item) => changeFor(item, record));
  noteSending(sent, record);
  const recordBefore = readText("copy");

  /** @type {Answer} */
  const answer = await askAs(token, "POST", "copy", { since: record.since, changes });
  const { known } = answer;
  if (answer.lost) {
    // On an emptied server, this links the devices again before anything is sent.
    await fetchAccount();
    dropRecord();
  }
  // If more was sent meanwhile, this record would take that for another device's. So it asks again.
  if (answer.lost || readText("copy") !== recordBefore) {
    return { known, isDone: false, diverged: 0, deletedCurrent: false };
  }
  for (const item of answer.more ? [] : sent) {
    const revision = answer.stored[item.key];
    if (revision) record.agreed[item.key] = agreementOn(item, revision);
    // Without this, all of its turns are sent next time.
    else delete record.agreed[item.key]?.start;
  }
  for (const { key, data } of sent) if (!data && answer.stored[key]) delete record.agreed[key];
  const left = archived.filter((game) => !isAgreed(gameItem(game), record));
  await markSent([...unsent.stamps].filter(([id]) => !left.some(({ notes }) => notes.id === id)));

  const merged = await takeGames(answer, record);
  await takeOthers(answer, record, session, isPlaying());
  const kept = gameIds().map(gameKey);
  for (const key of Object.keys(record.agreed)) {
    if (key.startsWith("game/") && !kept.includes(key)) delete record.agreed[key];
  }
  const hasMore = answer.more || answer.items.length > 0 || (sends && unsent.hasMore);
  const isDone = !hasMore && Object.keys(answer.stored).length === changed.length;
  Object.assign(record, { since: answer.revision, isBehind: answer.more });
  if (isDone && known && sends) record.at = Date.now();
  // If another tab has been quicker, its record stands, and this answer comes again.
  if (readText("copy") === recordBefore) saveRecord(record);
  if (answer.items.length) session.refresh();
  const full = answer.full && new Refusal(`copy.full.${answer.full}`);
  return { known, isDone, full, diverged: merged.diverged, deletedCurrent: merged.deletedCurrent };
}

/**
 * Brings all of another player's copy here, before it is deleted. Settings and the board stay.
 * @param {string} token @returns whether there was one
 */
export async function takeCopyOf(token) {
  let count = 0;
  for (let [since, more] = [0, true]; more; ) {
    /** @type {Answer | null} */
    const answer = await askAs(token, "POST", "copy", { since }).catch((error) => {
      if (error.key !== "server.off") throw error;
      return null;
    });
    if (!answer) break;
    count += answer.items.length;
    const games = await readGames(answer.items);
    const versions = [...games.values()].flatMap((version) => version ?? []);
    await mergeGames(versions, { restoreDeleted: false });
    let isRead = versions.length === games.size;
    for (const item of answer.items) {
      if (games.has(item.key) || item.key === "board" || isSetting(item)) continue;
      isRead &&= await takeItem(item, { isChangedHere: true, isPlaying: true });
    }
    if (!isRead) throw new Refusal("fault.newer");
    [since, more] = [answer.revision, answer.more || answer.lost];
  }
  return count > 0;
}

/** @param {CopyRecord} record @param {string} key @param {boolean} isRead */
function noteRead(record, key, isRead) {
  record.unread = record.unread.filter((other) => other !== key).concat(isRead ? [] : [key]);
}

/** @param {Answer} answer @param {CopyRecord} record */
async function takeGames({ items }, record) {
  const games = await readGames(items);
  const versions = [...games.values()].flatMap((version) => version ?? []);
  const merged = await mergeGames(versions, { fromServer: true });
  for (const { key, revision } of items.filter(({ key }) => games.has(key))) {
    const version = games.get(key);
    noteRead(record, key, Boolean(version));
    if (version) record.agreed[key] = agreementOn(gameItem(version), revision);
  }
  return merged;
}

/** @param {Answer} answer @param {CopyRecord} record @param {Session} session @param {boolean} isPlaying */
async function takeOthers({ items, more }, record, session, isPlaying) {
  const others = items.filter(({ key }) => !key.startsWith("game/") && key !== "board");
  const board = items.find(({ key }) => key === "board") ?? record.board;
  record.board = more ? board : undefined;
  const arriving = board && !more ? [...others, board] : others;
  if (!arriving.length) return;
  const changed = changedAmong(localItems(session), record).map(({ key }) => key);
  for (const item of arriving) {
    const isChangedHere = changed.includes(item.key);
    // What this browser sent holds nothing new, and must not undo what was done here since.
    const isRead = isOwn(item, record) || (await takeItem(item, { isChangedHere, isPlaying }));
    noteRead(record, item.key, isRead);
    if (item.data) record.agreed[item.key] = agreementOn(item, 0);
    else delete record.agreed[item.key];
  }
  // The sender had seen all that was here, so there is nothing to send back, even if it reads otherwise.
  const taken = arriving.map(({ key }) => key).filter((key) => !changed.includes(key));
  // A setting that reads otherwise is a later choice, which the server must have.
  for (const item of localItems(session).filter((it) => !isSetting(it))) {
    if (taken.includes(item.key)) record.agreed[item.key] = agreementOn(item, 0);
  }
}

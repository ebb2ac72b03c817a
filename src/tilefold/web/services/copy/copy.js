// Keeps the server's copy up to date in the background, and says how it stands.

import { Refusal } from "../../core/refusal.js";
import { fetchAccount } from "../devices.js";
import { Listeners } from "../listeners.js";
import {
  askAs,
  firstToken,
  identityListeners,
  knownToken,
  ownToken,
  storedPlayer,
} from "../player.js";
import { hasServer } from "../site.js";
import { loadBookmarks } from "../storage/active-games.js";
import { hasArchivedGames, onArchiveChanged } from "../storage/archive.js";
import { loadKeeping, saveKeeping } from "../storage/keeping.js";
import { writeListeners } from "../storage/local.js";
import { nameInUse, STORAGE_NAME } from "../storage/name.js";
import { problems } from "../storage/problems.js";
import { isBlank } from "../storage/saved-game.js";
import { exchange, sendOnLeaving } from "./exchange.js";
import { localItems } from "./items.js";
import { dropRecord, loadRecord } from "./record.js";

/** @import {Session} from "../session.js" */
/** @import {Item} from "./items.js" */

const SOON = 1000;
const SEND_EVERY = 7000;
// How often a page that is in view asks for what other devices have changed.
const POLL_EVERY = 15_000;
const CHECK_DEVICES_EVERY = 300_000;
const STILL_PLAYING = 60_000;

/** Told after each try, with what the player should hear of. @type {Listeners<string | void>} */
export const copyListeners = new Listeners();

const state = {
  /** Why the last try failed. @type {unknown} */
  trouble: null,
  triedAt: -Infinity,
  playedAt: -Infinity,
  devicesCheckedAt: -Infinity,
  dueAt: Infinity,
  timer: 0,
  /** What the cookie was last set to in this visit, which renews it. */
  cookie: "",
  hasSeenDamage: false,
  /** One try at a time. @type {Promise<unknown>} */
  queue: Promise.resolve(),
};

export function copyStatus() {
  const record = loadRecord(storedPlayer()?.token ?? "");
  const tileSets = Object.keys(record?.agreed ?? {}).filter((key) => key.startsWith("tiles/"));
  const isWhole = !record?.unread.length;
  return { ...loadKeeping(), at: record?.at ?? 0, trouble: state.trouble, tileSets, isWhole };
}

/** Settings alone do not count: a visitor who makes no move stores nothing. @param {Session} session */
export const hasPlayed = async (session) => hasPlayedLately(session) || hasArchivedGames();

/** @param {Session} session */
const hasPlayedLately = (session) =>
  localItems(session).some(({ key }) => key.startsWith("game/") || key.startsWith("learn/"));

/**
 * Brings both sides up to date. It fails, with the reason, unless they then agree.
 * @param {Session} session
 * @param {{extra?: Item[], sends?: boolean}} [options] `extra` is sent too; without `sends`, none is
 */
export function copyNow(session, { extra = [], sends = true } = {}) {
  const work = state.queue.then(async () => {
    state.triedAt = performance.now();
    try {
      await bringUpToDate(session, extra, sends);
      state.trouble = null;
    } catch (error) {
      state.trouble = error;
      throw error;
    } finally {
      copyListeners.tell();
    }
  });
  state.queue = work.catch(() => {});
  return work;
}

/** @param {Session} session @param {Item[]} extra @param {boolean} sends */
async function bringUpToDate(session, extra, sends) {
  if (!hasServer || nameInUse() !== STORAGE_NAME) return;
  if (problems.has("newer")) throw new Refusal("storage.newer");
  // What has been set aside as damaged must come back from the copy, and not be emptied there too.
  if (problems.has("damaged") && !state.hasSeenDamage) dropRecord();
  state.hasSeenDamage = problems.has("damaged");
  const isWorthIt = extra.length > 0 || (await hasPlayed(session));
  const known = await knownToken();
  if (!known && !isWorthIt) return;
  const token = known ?? firstToken();
  // A player who has only just been made has no copy to fetch, and no other device.
  let isEmpty = !known;
  if (!known) state.devicesCheckedAt = performance.now();
  if (loadKeeping().isUnsent) await sendCopySwitch(token, session);
  const isPlaying = () => performance.now() - state.playedAt < STILL_PLAYING;
  const isWanted = () => !loadKeeping().off && storedPlayer()?.token === token;
  try {
    for (let isDone = false; !isDone && isWanted(); ) {
      const mayStore = sends && (isWorthIt || Boolean(loadRecord(token)?.since));
      const outcome = await exchange(token, session, {
        extra,
        sends: mayStore,
        isPlaying,
        isEmpty,
      });
      isEmpty = false;
      if (outcome.diverged) copyListeners.tell("copy.diverged");
      if (outcome.deletedCurrent) copyListeners.tell("copy.deleted");
      if (outcome.known && isWanted()) await keepCookie(token);
      if (outcome.known && isWanted()) await checkDevices();
      if (outcome.full) throw outcome.full;
      isDone = outcome.isDone;
    }
  } catch (error) {
    if (Object(error).key !== "server.off") throw error;
    saveKeeping("chosen");
    dropRecord();
  }
  if (loadKeeping().off === "chosen") await keepCookie(token);
}

/** Keeps the remembered list of devices up to date. */
async function checkDevices() {
  if (performance.now() - state.devicesCheckedAt < CHECK_DEVICES_EVERY) return;
  await fetchAccount();
  state.devicesCheckedAt = performance.now();
}

/** @param {string} token */
async function keepCookie(token) {
  if (state.cookie === token || nameInUse() !== STORAGE_NAME) return;
  await askAs(token, "PUT", "cookie/token");
  state.cookie = token;
}

/** @param {string} token */
export async function dropCookie(token) {
  state.cookie = "";
  await askAs(token, "DELETE", "cookie/token");
}

/** @param {string} token @param {Session} session */
async function sendCopySwitch(token, session) {
  const { off } = loadKeeping();
  // What only the copy has, from a device that is gone, comes here before the copy is deleted.
  const options = { extra: [], sends: false, isPlaying: () => true };
  try {
    while (off && !(await exchange(token, session, options)).isDone);
  } catch (error) {
    if (Object(error).key !== "server.off") throw error;
  }
  await askAs(token, "PUT", "copy", { on: !off });
  dropRecord();
  if (loadKeeping().off === off) saveKeeping(off);
}

/** It holds at once. The server is told now, or when it can be. @param {boolean} only @param {Session} session */
export async function keepOnlyHere(only, session) {
  saveKeeping(only ? "chosen" : "", true);
  await ownToken();
  saveKeeping(only ? "chosen" : "", true);
  await copyNow(session);
}

/** @param {Session} session */
export function startCopying(session) {
  /** @param {number} wait */
  function copyWithin(wait) {
    if (performance.now() + wait >= state.dueAt) return;
    state.dueAt = performance.now() + wait;
    clearTimeout(state.timer);
    state.timer = setTimeout(async () => {
      state.dueAt = Infinity;
      // The status tells of a failure, and the next try comes by itself.
      await copyNow(session).catch(() => {});
      if (storedPlayer() ? !document.hidden : state.trouble) copyWithin(POLL_EVERY);
    }, wait);
  }
  const copySoon = () => copyWithin(Math.max(SOON, state.triedAt + SEND_EVERY - performance.now()));
  function leave() {
    const token = storedPlayer()?.token;
    const { off, isUnsent } = loadKeeping();
    if (token && !off && !isUnsent && hasPlayedLately(session)) sendOnLeaving(token, session);
  }

  writeListeners.add((key) => ["copy", "devices"].includes(key) || copySoon());
  // The archive cannot be read as the page closes, so its changes do not wait their turn.
  onArchiveChanged(() => copyWithin(SOON));
  // This code loads late: after the first moves, or after an address has started a game.
  const isOfThisVisit = session.notes.updated >= Math.floor(performance.timeOrigin);
  if (isOfThisVisit && (!isBlank(session) || loadBookmarks().previous)) {
    state.playedAt = performance.now();
  }
  session.listeners.add(({ kind, step }) => {
    if (step || kind === "game") state.playedAt = performance.now();
  });
  identityListeners.add(() => {
    state.playedAt = state.devicesCheckedAt = -Infinity;
    copyWithin(0);
  });
  addEventListener("online", () => copyWithin(0));
  addEventListener("pagehide", () => document.hidden || leave());
  document.addEventListener("visibilitychange", () => (document.hidden ? leave() : copyWithin(0)));
  copyWithin(0);
}

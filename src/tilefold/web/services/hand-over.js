// A shared computer. Each player's storage is set aside whole, under its own name.

import { isTime } from "../core/checks.js";
import { Refusal } from "../core/refusal.js";
import { copyNow, dropCookie, hasPlayed } from "./copy/copy.js";
import { parseJson } from "./files/text.js";
import { askAs, newToken, ownToken, playerWith, storedPlayer } from "./player.js";
import { hasServer } from "./site.js";
import { NAME_KEY, STORAGE_NAME } from "./storage/name.js";
import { newId } from "./storage/saved-game.js";
import { chosenSettings } from "./storage/settings.js";
import { loadTileSets } from "./storage/tile-sets.js";
import { upgrade, withVersion } from "./storage/upgrades.js";

/** @import {Account} from "./player.js" */
/** @import {Session} from "./session.js" */
/**
 * @typedef {object} SetAside
 * @property {string} name of its storage
 * @property {number} at
 * @property {string} player whose sign-in code opens it; "" if anyone at this computer may
 */

const KEY = "tilefold-set-aside";

/** @param {string} key */
function readRaw(key) {
  try {
    return parseJson(localStorage.getItem(key) ?? "");
  } catch {
    return undefined;
  }
}

/** These keys lie outside this player's storage. @param {string} key @param {string} text */
function writeRaw(key, text) {
  try {
    localStorage.setItem(key, text);
  } catch {
    throw new Refusal("storage.unwritten");
  }
}

/** @param {string} key @param {string} kind @param {object} entry */
const writeEntry = (key, kind, entry) => writeRaw(key, JSON.stringify(withVersion(kind, entry)));

/** @returns {SetAside[]} */
function loadSetAside() {
  const list = upgrade("set-aside", readRaw(KEY))?.list;
  return Array.isArray(list) ? list.filter((one) => isTime(one?.at)) : [];
}

/** The entry for the storage in use stays too, so that none is ever unlisted. @param {string} player */
function setAside(player) {
  const others = loadSetAside().filter(({ name }) => name !== STORAGE_NAME);
  const list = [{ name: STORAGE_NAME, at: Date.now(), player }, ...others];
  writeEntry(KEY, "set-aside", { list });
}

/** Those that need no sign-in code: the player had none, or the server has lost it. */
export async function openToAnyone() {
  const others = loadSetAside().filter(({ name }) => name !== STORAGE_NAME);
  const isForgotten = (/** @type {string} */ name) =>
    askAs(readRaw(`${name}:player`)?.token, "GET", "devices").then(
      (account) => !account.has_code,
      () => false,
    );
  const open = await Promise.all(others.map(({ name, player }) => !player || isForgotten(name)));
  return others.filter((_, at) => open[at]);
}

/** @param {string} player */
export const storageOf = (player) =>
  loadSetAside().find((one) => one.player === player && one.name !== STORAGE_NAME)?.name;

/** It has nothing but a copy of this device's games. If the server cannot say, it has. @param {string} token */
export async function isOnlyThisDevice(token) {
  try {
    const asking = ["player", "devices"].map((route) => askAs(token, "GET", route));
    const [{ nickname, games, banned }, { has_code, devices }] = await Promise.all(asking);
    return !nickname && !games && !banned && !has_code && devices.length < 2;
  } catch {
    return false;
  }
}

/** Whether this storage holds anything of anyone's. @param {Session} session */
export async function isInUse(session) {
  if ((await hasPlayed(session)) || (await loadTileSets()).length) return true;
  return hasServer && !(await isOnlyThisDevice(await ownToken()));
}

/** Null if the server cannot say. @returns {Promise<Account | null>} */
export async function ownAccount() {
  const token = storedPlayer()?.token;
  return token ? askAs(token, "GET", "devices").catch(() => null) : null;
}

/**
 * Sets this player aside, and opens the page anew as someone else.
 * @param {Session} session
 * @param {{name?: string, token?: string}} [next] by default, a newcomer
 */
export async function handOver(session, { name, token } = {}) {
  // What cannot be copied now stays in their storage, and is sent when they are back.
  await copyNow(session).catch(() => {});
  const [leaving, account] = [storedPlayer()?.token, await ownAccount()];
  const isLocked = Boolean(account?.has_code);
  // Someone who has only come to sign in, or to go back to their own, leaves nothing to list.
  if (!(name || token) || (await isInUse(session)))
    setAside(isLocked ? (account?.player ?? "") : "");

  const taking = name ?? `tilefold-${newId()}`;
  // With a token of their own, a newcomer does not take the one in the cookie.
  if (token || !name) writeEntry(`${taking}:player`, "player", playerWith(token ?? newToken()));
  const { language } = chosenSettings();
  if (!name) writeEntry(`${taking}:settings`, "settings", { language, carriedOver: true });
  writeRaw(NAME_KEY, taking);

  const device = isLocked && account?.devices.find(({ you }) => you);
  if (leaving) {
    const signingOut = device && askAs(leaving, "DELETE", `devices/${device.id}`);
    await Promise.allSettled([signingOut, dropCookie(leaving)]);
  }
  location.replace("#/");
  location.reload();
}

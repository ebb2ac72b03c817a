// A shared computer. Each player's storage is set aside whole, under its own name.

import { isTime } from "../core/checks.js";
import { Refusal } from "../core/refusal.js";
import { copyNow, dropCookie, hasPlayed } from "./copy/copy.js";
import { parseJson } from "./files/text.js";
import { askAs, newToken, ownToken, playerWith, storedPlayer } from "./player.js";
import { ask } from "./server.js";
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
const COOKIE = "cookie/set-aside/tokens";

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

/** @param {string} name @returns {string | undefined} */
const tokenIn = (name) => readRaw(`${name}:player`)?.token;

/** Null if the server cannot say. @param {string} [token] @returns {Promise<Account | null>} */
const accountOf = async (token) =>
  token ? askAs(token, "GET", "devices").catch(() => null) : null;

/**
 * Those that need no sign-in code (the player had none, or the server has lost it), and the
 * present player's own.
 * @returns {Promise<{at: number, name?: string, token?: string, player?: string}[]>}
 */
export async function openToReturn() {
  const [others, own] = [loadSetAside(), (await ownAccount())?.player];
  const listing = others.map(async ({ name, at, player }) => {
    if (name === STORAGE_NAME) return [];
    if (player && player === own) return { name, at, player };
    return !player || (await accountOf(tokenIn(name)))?.has_code === false ? { name, at } : [];
  });
  // The browser may have cleared their storage, and kept the cookie.
  const stored = [STORAGE_NAME, ...others.map(({ name }) => name)].map(tokenIn);
  /** @type {{token: string, at: number}[]} */
  const inCookie = hasServer ? await ask(COOKIE, { method: "POST" }).catch(() => []) : [];
  const cleared = inCookie.map(async ({ token, at }) => {
    const account = stored.includes(token) ? null : await accountOf(token);
    return account?.devices.length ? { token, at: 1000 * at } : [];
  });
  return (await Promise.all([...listing, ...cleared])).flat();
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

export const ownAccount = () => accountOf(storedPlayer()?.token);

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
  if (!(name || token) || (await isInUse(session))) {
    setAside(isLocked ? (account?.player ?? "") : "");
    if (leaving && !isLocked && account?.devices.length)
      await askAs(leaving, "PUT", COOKIE).catch(() => {});
  }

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
  const returning = (name || token) && tokenIn(taking);
  if (returning && hasServer) await askAs(returning, "DELETE", COOKIE).catch(() => {});
  location.replace("#/");
  location.reload();
}

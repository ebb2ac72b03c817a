// A shared computer. Each player's storage is set aside whole, under its own name, and only their
// sign-in code or a link from another of their devices opens it again.

import { isTime } from "../core/checks.js";
import { Refusal } from "../core/refusal.js";
import { copyNow, dropCookie, hasPlayed } from "./copy/copy.js";
import { fetchAccount, forgetDevices } from "./devices.js";
import { parseJson } from "./files/text.js";
import { otherTokens } from "./other-players.js";
import { askAs, askAsPlayer, newToken, playerWith, storedPlayer } from "./player.js";
import { codeFingerprint, newSignInCode, rememberCode } from "./sign-in-code.js";
import { hasServer } from "./site.js";
import { NAME_KEY, STORAGE_NAME } from "./storage/name.js";
import { newId } from "./storage/saved-game.js";
import { chosenSettings } from "./storage/settings.js";
import { readForTab, writeForTab } from "./storage/tab-storage.js";
import { loadTileSets } from "./storage/tile-sets.js";
import { upgrade, withVersion } from "./storage/upgrades.js";

/** @import {Account} from "./devices.js" */
/** @import {Session} from "./session.js" */
/** @typedef {{name: string, at: number, player: string}} SetAside `name` is its storage's */
/** @typedef {(way: {hasCode: boolean, newCode: string}) => Promise<boolean>} ConfirmHandOver */

const KEY = "tilefold-set-aside";

/** These keys lie outside this player's storage. @param {string} key */
function readRaw(key) {
  try {
    return parseJson(localStorage.getItem(key) ?? "");
  } catch {
    return undefined;
  }
}

/** @param {string} key @param {string} text */
function writeRaw(key, text) {
  try {
    localStorage.setItem(key, text);
  } catch {
    throw new Refusal("storage.unwritten");
  }
}

/** @param {string} key @param {string} kind @param {object} entry */
const writeEntry = (key, kind, entry) => writeRaw(key, JSON.stringify(withVersion(kind, entry)));

/** All but the storage in use, latest first. @returns {SetAside[]} */
function loadSetAside() {
  const list = upgrade("set-aside", readRaw(KEY))?.list;
  if (!Array.isArray(list)) return [];
  return list.filter((one) => isTime(one?.at) && one.name !== STORAGE_NAME);
}

/** What that player has set aside at this computer. @param {Account} account */
export const setAsideBy = ({ player, former }) =>
  loadSetAside().find((one) => [player, ...former].includes(one.player));

/**
 * The storage that a code opens where no server knows it: on a static site, or an emptied server.
 * @param {string} code
 */
export async function storageOpenedBy(code) {
  const opens = (/** @type {SetAside} */ { name }) =>
    readRaw(`${name}:code`)?.fingerprint === codeFingerprint(code);
  const name = loadSetAside().find(opens)?.name;
  if (!name || !hasServer) return name;
  try {
    await askAs(readRaw(`${name}:player`)?.token, "GET", "devices");
    return name;
  } catch (error) {
    // The server remembers the hand-over, so the code has been replaced since.
    if (Object(error).key !== "server.signed_out") throw error;
  }
}

/** Whether this storage, or its player on the server, has anything. @param {Session} session */
export async function isInUse(session) {
  if ((await hasPlayed(session)) || (await loadTileSets()).length) return true;
  if (!hasServer) return false;
  const [profile, account] = await Promise.all([askAsPlayer("GET", "player"), fetchAccount()]);
  const { nickname, games, banned } = profile;
  return Boolean(nickname || games || banned || account.has_code || account.devices.length > 1);
}

/**
 * Sees that the present player can come back. A new code counts only once they have agreed, so
 * nobody is later taken to have one that they never saved.
 * @param {Session} session @param {ConfirmHandOver} confirm @returns whether they agreed
 */
export async function agreeToHandOver(session, confirm) {
  const hasCode = hasServer && (await fetchAccount()).has_code;
  const isWorthIt = otherTokens().length > 0 || (await isInUse(session));
  // Asked again, it offers the same code, which they may have written down already.
  const newCode =
    isWorthIt && !hasCode ? (readForTab("offered-code")?.code ?? newSignInCode()) : "";
  writeForTab("offered-code", newCode ? { code: newCode } : null);
  if (!(await confirm({ hasCode, newCode }))) return false;
  if (newCode && hasServer) await askAsPlayer("PUT", "sign-in-code", { code: newCode });
  if (newCode) rememberCode(newCode);
  writeForTab("offered-code", null);
  return true;
}

/**
 * Sets this player aside, signs this device out, and opens the page anew as someone else.
 * @param {Session} session
 * @param {{name?: string, token?: string, code?: string}} [next] by default, a newcomer
 */
export async function handOver(session, { name, token, code } = {}) {
  // What cannot be copied now stays in their storage, and is sent when they are back.
  await copyNow(session).catch(() => {});
  const account = hasServer ? await fetchAccount() : null;
  const leaving = storedPlayer()?.token;
  if (account?.devices.length || readRaw(`${STORAGE_NAME}:code`)?.fingerprint) {
    const own = { name: STORAGE_NAME, at: Date.now(), player: account?.player ?? "" };
    writeEntry(KEY, "set-aside", { list: [own, ...loadSetAside()] });
  }

  const taking = name ?? `tilefold-${newId()}`;
  // With a token of their own, a newcomer does not take the one in the cookie.
  if (token || !name) writeEntry(`${taking}:player`, "player", playerWith(token ?? newToken()));
  if (code) writeEntry(`${taking}:code`, "code", { fingerprint: codeFingerprint(code) });
  const { language } = chosenSettings();
  if (!name) writeEntry(`${taking}:settings`, "settings", { language, carriedOver: true });
  writeRaw(NAME_KEY, taking);

  forgetDevices();
  const device = account?.devices.find(({ you }) => you);
  if (leaving && account) {
    const signingOut = device && askAs(leaving, "DELETE", `devices/${device.id}`);
    await Promise.allSettled([signingOut, dropCookie(leaving)]);
  }
  location.replace("#/");
  location.reload();
}

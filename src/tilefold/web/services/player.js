// Who this browser is to the server: a device with a random token. The rest is on the server.

import { Refusal } from "../core/refusal.js";
import { Listeners } from "./listeners.js";
import { ask } from "./server.js";
import { loadBests } from "./storage/bests.js";
import { loadKeeping, saveKeeping } from "./storage/keeping.js";
import { read, write } from "./storage/local.js";
import { nameInUse, STORAGE_NAME } from "./storage/name.js";

/**
 * @typedef {object} Player
 * @property {string} token
 * @property {string} nickname what earlier releases posted under; it is never shown or sent
 */
/** @typedef {{nickname: string | null, games: number, banned: boolean}} Profile */

/** Told when this browser becomes another player. @type {Listeners<void>} */
export const identityListeners = new Listeners();

/** @param {unknown} text @returns {text is string} */
export const isToken = (text) => typeof text === "string" && /^[\w-]{32,128}$/.test(text);

/** @param {any} entry @returns {Player | false} */
const asPlayer = ({ token, nickname }) =>
  typeof nickname === "string" && isToken(token) && { token, nickname };

/** Null until the player has first needed the server. */
export const storedPlayer = () => read("player", asPlayer);

export function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} token @returns {Player} */
export const playerWith = (token) => ({ token, nickname: "" });

/** @param {string} token */
export function become(token) {
  write("player", playerWith(token));
  identityListeners.tell();
}

/** The stored token, or else the one in the server's cookie, if the storage has been cleared. */
export async function knownToken() {
  if (!storedPlayer()) {
    const { token } = await ask("cookie/token", { method: "POST" });
    if (token && !storedPlayer()) write("player", playerWith(token));
  }
  return storedPlayer()?.token;
}

/** Only for once `knownToken` has found none, or it would replace the one in the cookie. */
export function firstToken() {
  const own = storedPlayer() ?? playerWith(newToken());
  if (!storedPlayer()) write("player", own);
  return own.token;
}

export const ownToken = async () => (await knownToken()) ?? firstToken();

/** @param {string} token @param {string} method @param {string} route @param {object} [question] */
export async function askAs(token, method, route, question, keepalive = false) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  try {
    return await ask(route, { method, headers, body: JSON.stringify(question), keepalive });
  } catch (error) {
    if (Object(error).key === "server.signed_out") noteSignedOut(token);
    throw error;
  }
}

/** The games stay, but are not copied to whoever the device now is. @param {string} token */
export function noteSignedOut(token) {
  // Handing the computer over signs it out too, and that token is kept.
  if (token !== storedPlayer()?.token || nameInUse() !== STORAGE_NAME) return;
  const { off } = loadKeeping();
  write("player", playerWith(newToken()));
  if (off !== "chosen" && Object.keys(loadBests().scores).length) saveKeeping("signedOut");
  identityListeners.tell();
}

/** @param {string} method @param {string} route @param {object} [question] */
export const askAsPlayer = async (method, route, question) =>
  askAs(await ownToken(), method, route, question);

/** The player's name on the server, or "" if they have none. @returns {Promise<string>} */
export const fetchName = async () => (await askAsPlayer("GET", "player")).nickname ?? "";

/** Sets the name everywhere. @param {string} nickname @returns {Promise<string>} as it is stored */
export const saveName = async (nickname) =>
  (await askAsPlayer("PUT", "player", { nickname }).catch(explainBadName)).nickname;

/** @param {Refusal} error @returns {never} */
export function explainBadName(error) {
  throw error.key === "fault.damaged" ? new Refusal("ranked.badName") : error;
}

addEventListener("storage", ({ key, oldValue }) => {
  const isOther = oldValue?.includes(storedPlayer()?.token ?? "") === false;
  if (key === `${STORAGE_NAME}:player` && isOther) identityListeners.tell();
});

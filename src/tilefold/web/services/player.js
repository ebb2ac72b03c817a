// Who this browser is to the server: a random token. The name that goes with it is on the server.

import { isMatchId } from "../core/checks.js";
import { Refusal } from "../core/refusal.js";
import { Listeners } from "./listeners.js";
import { ask } from "./server.js";
import { read, write } from "./storage/local.js";

/**
 * @typedef {object} Player
 * @property {string} token
 * @property {string} nickname what earlier releases posted under; it is never shown or sent
 * @property {string} race one not yet ended
 */
/** @typedef {{nickname: string | null, games: number, banned: boolean}} Profile */

/** Told when this browser becomes another player, or gains or loses an identity. @type {Listeners<void>} */
export const identityListeners = new Listeners();

/** @param {unknown} text */
const isToken = (text) => typeof text === "string" && /^[\w-]{32,128}$/.test(text);

/** @param {unknown} list @returns {string[] | false} */
const asTokens = (list) => Array.isArray(list) && list.every(isToken) && list;

/** @param {any} entry @returns {Player | false} */
const asPlayer = ({ token, nickname, race }) =>
  typeof nickname === "string" &&
  isToken(token) && { token, nickname, race: isMatchId(race) ? race : "" };

const ownEntry = () => read("player", asPlayer);

/** The identities that can be switched to. They have their own key, which no earlier release writes. */
export const otherTokens = () => read("identities", ({ tokens }) => asTokens(tokens)) ?? [];

/** @param {string[]} tokens */
const writeOthers = (tokens) => write("identities", { tokens: [...new Set(tokens)] });

/** As a backup holds it; null until the player first goes online.
 * @returns {Player & {others?: string[]} | null} */
export function storedPlayer() {
  const [own, others] = [ownEntry(), otherTokens()];
  return own && others.length ? { ...own, others } : own;
}

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @returns {Player} */
export function player() {
  const stored = ownEntry();
  if (stored) return stored;
  const fresh = { token: newToken(), nickname: "", race: "" };
  write("player", fresh);
  return fresh;
}

/** @param {Partial<Player>} changes */
export const rememberPlayer = (changes) => write("player", { ...player(), ...changes });

/** @param {string[]} tokens */
function keepOthers(tokens) {
  const added = tokens.filter((token) => token !== player().token);
  if (added.length) writeOthers([...otherTokens(), ...added]);
}

/** @param {string} token */
const dropOther = (token) => writeOthers(otherTokens().filter((other) => other !== token));

/** In this order, no token is ever unstored. @param {string} token @param {string} [leave] is not kept */
function become(token, leave) {
  const before = player().token;
  if (before === token) return;
  if (before !== leave) writeOthers([before, ...otherTokens()]);
  write("player", { token, nickname: "", race: "" });
  dropOther(token);
  identityListeners.tell();
}

/** Plays as another identity. The present one is kept, unless it has never been used.
 * @param {string} token */
export async function switchTo(token) {
  const before = player().token;
  // Stored before any wait, since a link gives its token only once.
  keepOthers([token]);
  become(token, (await isUnused(before)) ? before : undefined);
}

/** Takes an identity out of this browser. The server keeps all that it has. @param {string} token */
export function forget(token) {
  if (token === player().token) return become(newToken(), token);
  dropOther(token);
  identityListeners.tell();
}

/** A backup's identity replaces only an unused one. Otherwise both are kept. @param {any} entry */
export async function restorePlayer(entry) {
  const theirs = entry && asPlayer(entry);
  if (!theirs) return;
  if (!ownEntry()) write("player", theirs);
  const ours = player().token;
  keepOthers([theirs.token, ...(asTokens(entry.others) || [])]);
  if (ours !== theirs.token && (await isUnused(ours))) become(theirs.token, ours);
  else identityListeners.tell();
}

/** When the server cannot say, the identity counts as used. @param {string} token */
const isUnused = (token) =>
  askAs(token, "GET", "player").then(
    ({ nickname, games, banned }) => !nickname && !games && !banned,
    () => false,
  );

/** @param {string} token @param {string} method @param {string} route @param {object} [question] */
export async function askAs(token, method, route, question) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  return ask(route, { method, headers, body: JSON.stringify(question) });
}

/** @param {string} method @param {string} route @param {object} [question] */
export const askAsPlayer = (method, route, question) =>
  askAs(player().token, method, route, question);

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
  const isSwitch =
    key === "tilefold:player" && oldValue?.includes(ownEntry()?.token ?? "") === false;
  if (isSwitch || key === "tilefold:identities") identityListeners.tell();
});

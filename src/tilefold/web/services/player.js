// Who this browser is to the server: a random token. The name that goes with it is on the server.

import { Refusal } from "../core/refusal.js";
import { Listeners } from "./listeners.js";
import { ask } from "./server.js";
import { read, write } from "./storage/local.js";

/**
 * @typedef {object} Player
 * @property {string} token
 * @property {string} nickname what earlier releases posted under; it is never shown or sent
 * @property {string} race one not yet ended
 * @property {string[]} [others] the tokens of other identities, which can be switched to
 */
/** @typedef {{nickname: string | null, games: number, banned: boolean}} Profile */

/** Told when this browser becomes another player, or gains or loses an identity. @type {Listeners<void>} */
export const identityListeners = new Listeners();

/** @param {unknown} text */
const isToken = (text) => typeof text === "string" && /^[\w-]{32,128}$/.test(text);

/** @param {any} entry @returns {Player | false} */
export const asPlayer = ({ token, nickname, race = "", others = [] }) =>
  [nickname, race].every((text) => typeof text === "string") &&
  Array.isArray(others) &&
  [token, ...others].every(isToken) && { token, nickname, race, ...(others.length && { others }) };

/** Null until the player first goes online. */
export const storedPlayer = () => read("player", asPlayer);

export const otherTokens = () => storedPlayer()?.others ?? [];

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @returns {Player} */
export function player() {
  const stored = storedPlayer();
  if (stored) return stored;
  const fresh = { token: newToken(), nickname: "", race: "" };
  write("player", fresh);
  return fresh;
}

/** @param {Partial<Player>} changes */
export const rememberPlayer = (changes) => write("player", { ...player(), ...changes });

/** @param {string} token @param {string[]} others */
function become(token, others) {
  rememberPlayer({ token, nickname: "", race: "", others: others.filter((it) => it !== token) });
  identityListeners.tell();
}

/** Plays as another identity. The present one is kept, unless it has never been used.
 * @param {string} token */
export async function switchTo(token) {
  const before = player().token;
  if (token === before) return;
  // Stored first, since a link gives its token only once.
  keepOthers([token]);
  const unused = await isUnused(before);
  const others = [player().token, ...otherTokens()];
  become(
    token,
    others.filter((it) => !unused || it !== before),
  );
}

/** Takes an identity out of this browser. The server keeps all that it has. @param {string} token */
export function forget(token) {
  if (token === player().token) return become(newToken(), otherTokens());
  rememberPlayer({ others: otherTokens().filter((it) => it !== token) });
  identityListeners.tell();
}

/** A backup's identity replaces only an unused one. Otherwise both are kept. @param {any} entry */
export async function restorePlayer(entry) {
  const theirs = entry && asPlayer(entry);
  if (!theirs) return;
  const ours = storedPlayer();
  if (!ours) return write("player", theirs);
  keepOthers([theirs.token, ...(theirs.others ?? [])]);
  const replaces = ours.token !== theirs.token && (await isUnused(ours.token));
  if (replaces && player().token === ours.token) become(theirs.token, otherTokens());
  else identityListeners.tell();
}

/** @param {string[]} tokens */
function keepOthers(tokens) {
  const others = new Set([...otherTokens(), ...tokens]);
  others.delete(player().token);
  rememberPlayer({ others: [...others] });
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
  if (key !== "tilefold:player" || !oldValue) return;
  if (!oldValue.includes(`"token":"${storedPlayer()?.token}"`)) identityListeners.tell();
});

// Who this browser is to the server: a random token, and the nickname last posted under.

import { Refusal } from "../core/refusal.js";
import { ask } from "./server.js";
import { read, write } from "./storage/local.js";

/** @typedef {{token: string, nickname: string, race: string}} Player `race` is one not yet ended */

/** @param {any} entry @returns {Player | false} */
export const asPlayer = ({ token, nickname, race = "" }) =>
  [token, nickname, race].every((text) => typeof text === "string") &&
  /^\w{64}$/.test(token) && { token, nickname, race };

/** Null until the player first goes online. */
export const storedPlayer = () => read("player", asPlayer);

/** @returns {Player} */
export function player() {
  const stored = storedPlayer();
  if (stored) return stored;
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  const token = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const fresh = { token, nickname: "", race: "" };
  write("player", fresh);
  return fresh;
}

/** @param {Partial<Player>} changes */
export const rememberPlayer = (changes) => write("player", { ...player(), ...changes });

/** Takes up a backup's identity, unless this one has posted a score. @param {any} entry */
export async function restorePlayer(entry) {
  const identity = entry && asPlayer(entry);
  if (identity && !storedPlayer()?.nickname) rememberPlayer(identity);
}

/** @param {string} method @param {string} route @param {object} [question] */
export async function askAsPlayer(method, route, question) {
  const headers = { Authorization: `Bearer ${player().token}`, "Content-Type": "application/json" };
  return ask(route, { method, headers, body: JSON.stringify(question) });
}

/** The player's name on the server, or "" if they have none. @returns {Promise<string>} */
export const fetchName = async () => (await askAsPlayer("GET", "player")).nickname ?? "";

/** Sets the name everywhere. @param {string} nickname @returns {Promise<string>} as it is stored */
export const saveName = async (nickname) =>
  (await askAsPlayer("PUT", "player", { nickname }).catch(explainBadName)).nickname;

/** @param {Refusal} error @returns {never} */
export function explainBadName(error) {
  throw error.key === "fault.damaged" ? new Refusal("ranked.badName") : error;
}

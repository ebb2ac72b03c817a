// Who this browser is to the server: a random token, and the nickname last posted under.

import { answerOf, request } from "../server.js";
import { read, write } from "../storage/local.js";

/** @returns {{token: string, nickname: string}} */
export function player() {
  const stored = read(
    "player",
    ({ token, nickname }) =>
      /^\w{64}$/.test(token) && typeof nickname === "string" && { token, nickname },
  );
  if (stored) return stored;
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  const token = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  write("player", { token, nickname: "" });
  return { token, nickname: "" };
}

/** @param {string} nickname */
export const rememberNickname = (nickname) => write("player", { ...player(), nickname });

/** @param {string} method @param {string} route @param {object} [question] */
export async function askAsPlayer(method, route, question) {
  const headers = { Authorization: `Bearer ${player().token}`, "Content-Type": "application/json" };
  return answerOf(await request(route, { method, headers, body: JSON.stringify(question) }));
}

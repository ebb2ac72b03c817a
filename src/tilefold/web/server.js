// Asking the Tilefold server. Solo play never does.

import { Refusal } from "./refusal.js";
import { byId } from "./ui/messages.js";

const RETRY_AFTER = 400;

/** An exported site has none. */
export const hasServer = byId("play").dataset.server === "yes";

/**
 * Refuses, with the reason, unless the answer is a success.
 * @param {string} route @param {RequestInit} [options]
 */
export async function request(route, options = {}) {
  if (!hasServer) throw new Refusal("server.none");
  const away = new Refusal("server.away");
  const response = await fetch(`api/${route}`, options).catch(() => Promise.reject(away));
  if (response.ok) return response;
  const { code, detail, cause, turn } = await response.json().catch(() => Promise.reject(away));
  if (response.status === 413) throw new Refusal("fault.long");
  throw new Refusal(cause ? `fault.${cause}` : `server.${code}`, { detail, turn });
}

/**
 * Posts JSON and, given `onWarming`, asks again while the computer player is warming up.
 * @param {string} route @param {object} question
 * @param {{signal?: AbortSignal, onWarming?: () => void}} [options]
 */
export async function post(route, question, { signal, onWarming } = {}) {
  const headers = { "Content-Type": "application/json" };
  for (;;) {
    try {
      return await request(route, {
        method: "POST",
        headers,
        body: JSON.stringify(question),
        signal,
      });
    } catch (error) {
      if (!(error instanceof Refusal) || error.key !== "server.warming" || !onWarming) throw error;
      onWarming();
      await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
    }
  }
}

/** @param {Response} response @returns {Promise<any>} */
export const answerOf = (response) =>
  response.json().catch(() => Promise.reject(new Refusal("server.away")));

/** Each line of a streamed answer, as JSON. The last one is the caller's cue to stop.
 * @param {Response} response @returns {AsyncGenerator<any>} */
export async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let line = "";
  for (;;) {
    const chunk = await reader?.read().catch(() => null);
    if (!chunk || chunk.done) throw new Refusal("server.away");
    const [rest, ...later] = chunk.value.split("\n");
    line += rest;
    for (const next of later) {
      yield JSON.parse(line);
      line = next;
    }
  }
}

/** @param {string} route */
export const socketTo = (route) =>
  new WebSocket(new URL(`api/${route}`, location.href).href.replace(/^http/, "ws"));

// Asking the Tilefold server. Solo play never does, and no request waits for ever.

import { Refusal } from "../core/refusal.js";
import { hasServer } from "./site.js";

/** @typedef {{signal?: AbortSignal, onWarming?: () => void}} Options */

const SECONDS = 10;
// A slow connection still sends this much, so a large file is given longer.
const BYTES_A_SECOND = 20_000;
const SECONDS_TO_READ = 45;
const RETRY_AFTER = 400;

/**
 * One wait for the server.
 * @template T @param {Promise<T>} work @param {number} seconds @param {() => void} end makes it fail
 */
async function waitFor(work, seconds, end) {
  const limit = AbortSignal.timeout(1000 * seconds);
  limit.onabort = end;
  try {
    return await work;
  } catch {
    throw new Refusal(limit.aborted ? "server.slow" : "server.away");
  } finally {
    limit.onabort = null;
  }
}

/**
 * The answer's JSON. Refuses, with the reason, unless it is a success.
 * @param {string} route @param {RequestInit & {body?: string | Blob}} [options] @returns {Promise<any>}
 */
export async function ask(route, options = {}) {
  if (!hasServer) throw new Refusal("server.none");
  // A request that is given up is ended too, since a browser has only six connections.
  const ending = new AbortController();
  const end = () => ending.abort();
  options.signal?.throwIfAborted();
  options.signal?.addEventListener("abort", end);
  try {
    const seconds = SECONDS + new Blob([options.body ?? ""]).size / BYTES_A_SECOND;
    const sent = fetch(`api/${route}`, { ...options, signal: ending.signal });
    const response = await waitFor(sent, seconds, end);
    if (response.ok) return await waitFor(response.json(), SECONDS_TO_READ, end);
    if (response.status === 413) throw new Refusal("fault.long");
    // An error with no code is not Tilefold's, but that of a proxy in front of it.
    const { code = "away", detail, cause, turn } = await waitFor(response.json(), SECONDS, end);
    throw new Refusal(cause ? `fault.${cause}` : `server.${code}`, { detail, turn });
  } catch (error) {
    end();
    throw error;
  } finally {
    options.signal?.removeEventListener("abort", end);
  }
}

/**
 * Posts JSON, and asks again for as long as the server says that the strong player is starting.
 * That can be at any time, since it leaves when it is idle.
 * @param {string} route @param {object} question @param {Options} options
 */
export async function post(route, question, { signal, onWarming }) {
  // Without this preference the server would wait some seconds before it said `warming`.
  const headers = { "Content-Type": "application/json", Prefer: "wait=0" };
  const body = JSON.stringify(question);
  while (true) {
    try {
      return await ask(route, { method: "POST", headers, body, signal });
    } catch (error) {
      if (!(error instanceof Refusal) || error.key !== "server.warming") throw error;
      onWarming?.();
      await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
    }
  }
}

/** @param {string} route */
export const socketTo = (route) =>
  new WebSocket(new URL(`api/${route}`, location.href).href.replace(/^http/, "ws"));

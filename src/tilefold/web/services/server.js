// Asking the Tilefold server. Solo play never does, and no request waits for ever.

import { Refusal } from "../core/refusal.js";
import { hasServer } from "./site.js";

/** @typedef {{signal?: AbortSignal, onWarming?: () => void}} Options */
/** @typedef {(response: Response, end: () => void) => Promise<any>} Reader */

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

/** An error with no code is not Tilefold's, but that of a proxy in front of it. @param {any} error */
const refusalOf = ({ code = "away", detail, cause, turn }) =>
  new Refusal(cause ? `fault.${cause}` : `server.${code}`, { detail, turn });

/** @type {Reader} */
const readJson = (response, end) => waitFor(response.json(), SECONDS_TO_READ, end);

/**
 * The answer's JSON. Refuses, with the reason, unless it is a success.
 * @param {string} route @param {RequestInit & {body?: string | Blob}} [options] @returns {Promise<any>}
 */
export async function ask(route, options = {}, read = readJson) {
  if (!hasServer) throw new Refusal("server.none");
  // A request that is given up is ended too, since a browser has only six connections.
  const ending = new AbortController();
  const end = () => ending.abort();
  options.signal?.throwIfAborted();
  options.signal?.addEventListener("abort", end);
  try {
    const { body = "" } = options;
    const seconds = SECONDS + (body instanceof Blob ? body.size : body.length) / BYTES_A_SECOND;
    const sent = fetch(`api/${route}`, { ...options, signal: ending.signal });
    const response = await waitFor(sent, seconds, end);
    if (response.ok) return await read(response, end);
    if (response.status === 413) throw new Refusal("fault.long");
    if (response.status === 408) throw new Refusal("server.slow");
    throw refusalOf(await waitFor(response.json(), SECONDS, end));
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
export async function post(route, question, { signal, onWarming }, read = readJson) {
  // Without this preference the server would wait some seconds before it said `warming`.
  const headers = { "Content-Type": "application/json", Prefer: "wait=0" };
  const body = JSON.stringify(question);
  while (true) {
    try {
      return await ask(route, { method: "POST", headers, body, signal }, read);
    } catch (error) {
      if (!(error instanceof Refusal) || error.key !== "server.warming") throw error;
      onWarming?.();
      await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
    }
  }
}

/** A server that fails midway leaves a broken line. @param {string} text */
function parseLine(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal("server.away");
  }
}

/**
 * As `post`, for an answer that comes as lines of JSON. Gives the last line.
 * @param {string} route @param {object} question @param {Options} options @param {(line: any) => void} onLine
 */
export const postForLines = (route, question, options, onLine) =>
  post(route, question, options, async (response, end) => {
    const body = /** @type {ReadableStream} */ (response.body);
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    let [unfinished, last] = ["", null];
    while (true) {
      const { value, done } = await waitFor(reader.read(), SECONDS_TO_READ, end);
      if (done) return last;
      const texts = value.split("\n");
      texts[0] = unfinished + texts[0];
      unfinished = texts.pop() ?? "";
      for (const text of texts) {
        const line = parseLine(text);
        if ("code" in line) throw refusalOf(line);
        onLine(line);
        last = line;
      }
    }
  });

/** @param {string} route */
export const socketTo = (route) =>
  new WebSocket(new URL(`api/${route}`, location.href).href.replace(/^http/, "ws"));

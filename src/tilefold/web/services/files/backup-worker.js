// Reads a large file away from the page, which would freeze. A backup's games go back in parts.

import { inBatches } from "../pauses.js";
import { parseJson, readText } from "./text.js";

const GAMES_AT_A_TIME = 500;

/** @type {Iterator<unknown[]>} */
let parts = [].values();

// The first message is the file. Each later one asks for the next part.
self.onmessage = async ({ data: file }) => {
  if (!file) return postMessage(parts.next().value ?? null);
  const data = parseJson(await readText(file).catch(() => ""));
  if (!Array.isArray(data?.games)) return postMessage(null);
  parts = inBatches(data.games, GAMES_AT_A_TIME);
  postMessage({ ...data, games: [] });
};

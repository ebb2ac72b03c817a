// Watches for a room's next round while its player is on another screen, such as their review.

import { Connection } from "./match-connection.js";

const WATCH_FOR = 20 * 60_000;

let watching = new AbortController();

export const stopWatchingForRound = () => watching.abort();

/** @param {string} room @param {number} round the one that has ended @param {() => void} onBegin */
export function watchForRound(room, round, onBegin) {
  stopWatchingForRound();
  const own = new AbortController();
  watching = own;
  setTimeout(() => own.abort(), WATCH_FOR);
  const message = (/** @type {any} */ state) => {
    if (state.type !== "room" || state.round === round || !state.you?.in_round) return;
    own.abort();
    onBegin();
  };
  // Passive, or they would count as present in the room wherever they went.
  new Connection(room, own.signal, { message, trouble() {} }, () => ({ passive: true }));
}

// IndexedDB, for what is too much for localStorage: past games and tile sets.

import { Refusal } from "../../core/refusal.js";

const STORES = ["games", "turns", "tile-sets"];
const SECONDS_TO_OPEN = 8;
const SECONDS_TO_WORK = 60;
const CHANNEL = "tilefold-database";

const changes = new BroadcastChannel(CHANNEL);
/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    AbortSignal.timeout(1000 * SECONDS_TO_OPEN).onabort = reject;
    const request = indexedDB.open("tilefold", 1);
    request.onupgradeneeded = () => {
      for (const name of STORES) request.result.createObjectStore(name);
    };
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const database = request.result;
      // Letting go allows a newer page in another tab to upgrade.
      database.onclose = database.onversionchange = () => {
        database.close();
        connection = undefined;
      };
      resolve(database);
    };
  });
}

/**
 * Runs one transaction and, once it is committed, gives the result of the request returned.
 * @template T
 * @param {string[]} names @param {IDBTransactionMode} mode
 * @param {(...stores: IDBObjectStore[]) => IDBRequest<T>} work
 * @returns {Promise<T>}
 */
export async function transact(names, mode, work) {
  try {
    connection ??= open();
    const transaction = (await connection).transaction(names, mode, { durability: "strict" });
    const request = work(...names.map((name) => transaction.objectStore(name)));
    await new Promise((oncomplete, onabort) => {
      Object.assign(transaction, { oncomplete, onabort });
      AbortSignal.timeout(1000 * SECONDS_TO_WORK).onabort = onabort;
    });
    if (mode === "readwrite") changes.postMessage(names);
    return request.result;
  } catch {
    // A browser's database can fail for a moment, so the next try opens it anew.
    connection = undefined;
    throw new Refusal(mode === "readonly" ? "storage.unread" : "storage.unwritten");
  }
}

/**
 * Hears of writes to a store, from this tab or another.
 * @param {string} name @param {() => void} listener @param {AbortSignal} [signal]
 */
export function onStoreChanged(name, listener, signal) {
  if (signal?.aborted) return;
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = ({ data }) => data.includes(name) && listener();
  signal?.addEventListener("abort", () => channel.close());
}

// IndexedDB, for what is too much for localStorage: past games and tile sets.

import { Refusal } from "../../core/refusal.js";
import { STORAGE_NAME } from "./name.js";

const STORES = ["games", "turns", "tile-sets", "deleted", "unsent", "copy"];
const SECONDS_TO_OPEN = 8;
const SECONDS_TO_WORK = 60;
const CHANNEL = `${STORAGE_NAME}-database`;

const changes = new BroadcastChannel(CHANNEL);
/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    AbortSignal.timeout(1000 * SECONDS_TO_OPEN).onabort = reject;
    const request = indexedDB.open(STORAGE_NAME, 2);
    request.onupgradeneeded = () => {
      const missing = STORES.filter((name) => !request.result.objectStoreNames.contains(name));
      for (const name of missing) request.result.createObjectStore(name);
    };
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const database = request.result;
      // Closing the connection allows a newer page in another tab to upgrade.
      database.onclose = database.onversionchange = () => {
        database.close();
        connection = undefined;
      };
      resolve(database);
    };
  });
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export const resultOf = (request) =>
  new Promise((resolve, onerror) =>
    Object.assign(request, { onsuccess: () => resolve(request.result), onerror }),
  );

/**
 * Runs one transaction and, once it is committed, gives the result of what `work` returns.
 * A transaction ends as soon as `work` waits for anything but its requests.
 * @template T
 * @param {string[]} names @param {IDBTransactionMode} mode
 * @param {(...stores: IDBObjectStore[]) => IDBRequest<T> | Promise<T>} work
 * @returns {Promise<T>}
 */
export async function transact(names, mode, work) {
  try {
    connection ??= open();
    const transaction = (await connection).transaction(names, mode, { durability: "strict" });
    const committed = new Promise((oncomplete, onabort) => {
      Object.assign(transaction, { oncomplete, onabort });
      AbortSignal.timeout(1000 * SECONDS_TO_WORK).onabort = onabort;
    });
    const working = work(...names.map((name) => transaction.objectStore(name)));
    const [outcome] = await Promise.all([working, committed]);
    if (mode === "readwrite") changes.postMessage(names);
    return outcome instanceof IDBRequest ? outcome.result : outcome;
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

// IndexedDB, for what is too much for localStorage: past games and tile sets.

const STORES = ["games", "turns", "tile-sets"];

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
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
  connection ??= open();
  const transaction = (await connection).transaction(names, mode, { durability: "strict" });
  const request = work(...names.map((name) => transaction.objectStore(name)));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

// The archived games, and the marks of deleted ones, that the server's copy may lack.
// Each has a stamp, which changes with the game, so one that changes on its way is sent again.

import { inBatches } from "../pauses.js";
import { ALL_STORES, getEntry } from "./archive.js";
import { resultOf, transact } from "./database.js";
import { newId } from "./saved-game.js";

const AT_A_TIME = 1000;

/** @param {number} most @param {string[]} skipped ids */
export const readUnsent = (most, skipped) =>
  transact([...ALL_STORES, "copy"], "readonly", async (...stores) => {
    const [unsent, copy] = stores.slice(-2);
    const count = most + skipped.length;
    const [keys, values, owner] = await Promise.all([
      resultOf(unsent.getAllKeys(null, count)),
      resultOf(unsent.getAll(null, count)),
      resultOf(copy.get("owner")),
    ]);
    const stamps = new Map(keys.map((key, at) => [String(key), values[at]]));
    for (const id of skipped) stamps.delete(id);
    const found = await Promise.all([...stamps.keys()].map((id) => getEntry(stores, id)));
    const games = found.flatMap((game) => game ?? []);
    return { games, stamps, owner, hasMore: keys.length === count };
  });

/** @param {[string, unknown][]} stamps by id, as they were read */
export async function markSent(stamps) {
  if (!stamps.length) return;
  await transact(["unsent"], "readwrite", (unsent) =>
    Promise.all(
      stamps.map(async ([id, stamp]) => {
        if ((await resultOf(unsent.get(id))) === stamp) unsent.delete(id);
      }),
    ),
  );
}

/** @param {string} owner names the copy that they are to be compared with */
export async function markAllUnsent(owner) {
  const stamp = newId();
  for (const name of ["games", "deleted"]) {
    const ids = await transact([name], "readonly", (store) => store.getAllKeys());
    for (const batch of inBatches(ids, AT_A_TIME)) {
      await transact(["unsent"], "readwrite", async (unsent) => {
        for (const id of batch) unsent.put(stamp, id);
      });
    }
  }
  await transact(["copy"], "readwrite", (copy) => copy.put(owner, "owner"));
}

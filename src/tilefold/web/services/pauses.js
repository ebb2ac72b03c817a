// Long work in short stretches, so that the page can draw and answer in between.

const WORK_MS = 30;
let pausedAt = 0;

/** To be awaited at each step. It costs next to nothing until a stretch is used up. */
export function pauseIfDue() {
  if (performance.now() - pausedAt < WORK_MS) return;
  // A timer would wait for a second or more in a tab that is out of sight.
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      pausedAt = performance.now();
      resolve(null);
    };
  });
}

/** @template Item @param {Item[]} items @param {number} size */
export function* inBatches(items, size) {
  for (let at = 0; at < items.length; at += size) yield items.slice(at, at + size);
}

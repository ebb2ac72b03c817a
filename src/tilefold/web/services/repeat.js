/**
 * Calls `action` every few seconds while the page is in view, and at once when it comes back.
 * @param {() => unknown} action @param {number} seconds @param {AbortSignal} signal
 */
export function repeatWhileVisible(action, seconds, signal) {
  if (signal.aborted) return;
  const ifVisible = () => document.hidden || action();
  const timer = setInterval(ifVisible, 1000 * seconds);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", ifVisible, { signal });
}

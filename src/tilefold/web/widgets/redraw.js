// Keeps a screen up to date with the player's progress.

/**
 * @param {() => void} show called now, when another tab has written, and on coming back to this
 *   one, by when it may be another day
 * @param {AbortSignal} signal
 */
export function followProgress(show, signal) {
  addEventListener("storage", ({ key }) => (!key || key.includes("progress:")) && show(), {
    signal,
  });
  document.addEventListener("visibilitychange", show, { signal });
  show();
}

/**
 * Like `fill`, but a child that has not changed stays, so that a tap on it is not lost.
 * @param {Element} list @param {(HTMLElement | false | null)[]} children
 */
export function refill(list, ...children) {
  const wanted = /** @type {HTMLElement[]} */ (children.filter(Boolean));
  for (const extra of [...list.children].slice(wanted.length)) extra.remove();
  for (const [at, child] of wanted.entries()) {
    const old = list.children[at];
    if (old?.isEqualNode(child)) continue;
    const hadFocus = old?.contains(document.activeElement);
    if (old) old.replaceWith(child);
    else list.append(child);
    if (hadFocus) (child.querySelector("a") ?? child).focus({ preventScroll: true });
  }
}

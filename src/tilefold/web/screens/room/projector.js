// What a screen needs that nobody touches: lists that turn their own pages, and staying awake.

import { t } from "../../services/messages.js";
import { h, setText } from "../../widgets/dom.js";

const SECONDS_A_PAGE = 6;

/** @template {import("./view.js").Part & {list: HTMLElement}} Listing
 * @param {Listing} part @param {AbortSignal} signal @returns {import("./view.js").Part} */
export function inPages(part, signal) {
  const { list } = part;
  const sign = h("p", { class: "note page-sign" });
  list.after(sign);

  /** The first and last rows that are wholly in view, counted from 0. */
  function inView() {
    const { top, bottom } = list.getBoundingClientRect();
    const boxes = [...list.children].map((row) => row.getBoundingClientRect());
    const fits = boxes.map((box) => box.top >= top - 1 && box.bottom <= bottom + 1);
    return { first: fits.indexOf(true), last: fits.lastIndexOf(true), boxes, top };
  }

  function showSign() {
    const { first, last, boxes } = inView();
    const isWhole = first < 0 || last - first + 1 === boxes.length;
    const values = { first: first + 1, last: last + 1, count: boxes.length };
    setText(sign, isWhole ? "" : t("room.page", values));
  }

  function turn() {
    const { last, boxes, top } = inView();
    const next = boxes[last + 1];
    list.scrollTop = next ? list.scrollTop + next.top - top : 0;
  }

  const timer = setInterval(turn, 1000 * SECONDS_A_PAGE);
  const resizing = new ResizeObserver(() => requestAnimationFrame(showSign));
  resizing.observe(list);
  list.onscroll = showSign;
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    resizing.disconnect();
  });
  function show() {
    part.show?.();
    showSign();
  }
  return { element: part.element, show };
}

/** Browsers allow it only over https or on the server's own computer. @param {AbortSignal} signal */
export function keepScreenAwake(signal) {
  async function ask() {
    // It is refused while the page is hidden, and when the battery is low.
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  }
  ask();
  // Hiding the page gives the lock up.
  document.addEventListener("visibilitychange", ask, { signal });
}

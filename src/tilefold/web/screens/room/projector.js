// Lists that turn their own pages, since nobody scrolls a projector.

import { t } from "../../services/messages.js";
import { h, setText } from "../../widgets/dom.js";

const SECONDS_A_PAGE = 6;

/** @template {import("./view.js").Part & {list: HTMLElement}} Listing
 * @param {Listing} part @param {AbortSignal} signal @returns {import("./view.js").Part} */
export function autoPaged(part, signal) {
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

  function showPage() {
    const { first, last, boxes } = inView();
    for (const [at, row] of [...list.children].entries())
      row.classList.toggle("off-page", first >= 0 && (at < first || at > last));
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
  const resizing = new ResizeObserver(() => requestAnimationFrame(showPage));
  resizing.observe(list);
  list.onscroll = showPage;
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    resizing.disconnect();
  });
  function show() {
    part.show?.();
    showPage();
  }
  return { element: part.element, show };
}

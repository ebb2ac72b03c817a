// Learn's icons, tick and dots.

import { fill, h, svg } from "../../widgets/dom.js";
import { TICK } from "../../widgets/tick.js";

/** An icon that only Learn uses, and so is kept out of the first load. @param {string} path */
export const drawing = (path, kind = "") =>
  svg(
    "svg",
    { class: `icon ${kind}`, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: path }),
  );

export const tick = () => drawing(TICK, "tick");

/** A row of dots, of which the first are filled. Words nearby must say the same. */
export function dots() {
  const element = h("span", { class: "dots", "aria-hidden": "true" });
  /** @param {number} filled @param {number} count */
  const show = (filled, count) =>
    fill(
      element,
      ...Array.from({ length: count }, (_, at) => h("i", { class: at < filled && "on" })),
    );
  return Object.assign(element, { show });
}

// Dots that count moves or right answers.

import { fill, h } from "../../widgets/dom.js";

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

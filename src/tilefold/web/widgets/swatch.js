// Single tiles, away from any board.

import { h } from "./dom.js";

/** @import {Look} from "./board.js" */

/** @param {Look} look @param {number} value */
export function swatch(look, value) {
  const tile = h("span");
  look.paint(tile, value);
  return h("span", { class: "swatch", "aria-hidden": "true" }, tile);
}

/** The same, with its name for screen readers. @param {Look} look @param {number} value */
export const namedSwatch = (look, value) =>
  h("span", {}, swatch(look, value), h("span", { class: "unseen" }, look.name(value)));

/** 2, 4, 8 and so on. @param {number} count */
export const firstTiles = (count) => Array.from({ length: count }, (_, rank) => 2 ** (rank + 1));

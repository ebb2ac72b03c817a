// The pieces that screens are laid out with.

import { t } from "../services/messages.js";
import { goBack } from "../services/navigation.js";
import { iconButton } from "./buttons.js";
import { h } from "./dom.js";

/** @import {Child} from "./dom.js" */

/**
 * A screen's title. One that lies under another has a way back.
 * @param {string} text @param {string} [parent] its address @param {Child[]} extras
 */
export function heading(text, parent, ...extras) {
  const title = h("h1", {}, text);
  const back = parent && iconButton("back", t("back"), () => goBack(parent));
  return Object.assign(h("header", { class: "heading" }, back, title, ...extras), { h1: title });
}

/** The same, with a line under the title. @param {Parameters<typeof heading>} parts */
export function headingWithLead(...parts) {
  const header = heading(...parts);
  const [titles, lead] = [h("div", { class: "titles" }), note()];
  header.h1.replaceWith(titles);
  titles.append(header.h1, lead);
  return Object.assign(header, { lead });
}

/** One column that scrolls. @param {string} name @param {Child[]} children */
export const column = (name, ...children) => h("div", { class: `column ${name}` }, ...children);

/**
 * A board with a panel: beside it in a wide window, and under it in a narrow one.
 * @param {string} name @param {HTMLElement} header @param {HTMLElement} board @param {Child[]} panel
 */
export const boardAndPanel = (name, header, board, ...panel) =>
  h("div", { class: `split ${name}` }, header, board, h("div", { class: "panel" }, ...panel));

/** @param {Child[]} children */
export const card = (...children) => h("div", { class: "card" }, ...children);

/** @param {string} [text] */
export const note = (text) => h("p", { class: "note" }, text);

/** Numbers, each under its name. @param {string[][]} pairs */
export const figures = (pairs) =>
  h(
    "dl",
    { class: "figures" },
    ...pairs.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );

/** A picture on a tile. @param {number} rank of the tile, for its colour @param {Element} picture */
export const badge = (rank, picture) => h("span", { class: `badge folded rank-${rank}` }, picture);

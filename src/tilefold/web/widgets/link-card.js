// A card that leads somewhere: a picture, a title and a line under it.

import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @param {string} href @param {Element} picture @param {string} title @param {string} text */
export function linkCard(href, picture, title, text) {
  const detail = h("span", { class: "note" }, text);
  const words = h("span", {}, h("b", {}, title), detail);
  return Object.assign(h("a", { href, class: "card link-card" }, picture, words, icon("forward")), {
    detail,
  });
}

/**
 * With its picture on a tile of that rank.
 * @param {string} href @param {number} rank @param {Element} picture @param {string} title @param {string} text
 */
export const badgeCard = (href, rank, picture, title, text) =>
  linkCard(href, h("span", { class: `badge folded rank-${rank}` }, picture), title, text);

// Buttons, and links that look like them.

import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @import {Child} from "./dom.js" */
/** @typedef {{icon?: import("./icons.js").IconName, [attribute: string]: unknown}} Options */

/** @param {string} text @param {() => unknown} onclick @param {Options} [options] */
export const button = (text, onclick, { icon: name, ...attributes } = {}) =>
  h("button", { type: "button", onclick, ...attributes }, name && icon(name), text);

/** @param {import("./icons.js").IconName} name @param {string} label @param {() => unknown} onclick */
export const iconButton = (name, label, onclick) =>
  button("", onclick, { icon: name, class: "round", "aria-label": label, title: label });

/** @param {string} text @param {string} href @param {Options} [options] */
export const linkButton = (text, href, { icon: name, class: kind = "", ...attributes } = {}) =>
  h("a", { href, class: `button ${kind}`, ...attributes }, name && icon(name), text);

export const PRIMARY = { class: "primary" };
export const QUIET = { class: "quiet" };

/** @param {Child[]} children */
export const buttonRow = (...children) => h("div", { class: "buttons" }, ...children);

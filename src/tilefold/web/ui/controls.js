// Small builders for the elements that dialogs and strips are made of. Text always stays text.

import { angleOf } from "../core/board.js";
import { Refusal } from "../refusal.js";
import { language, t } from "./messages.js";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * `on…` keys are listeners, `--…` keys are style variables, and the rest are attributes.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, any>} [attributes] @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Record<string, any>} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} Kind
 * @param {Kind} element @param {Record<string, any>} attributes @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  element.append(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return element;
}

const ICONS = {
  arrow: "M4 12h15M13 6l6 6-6 6",
  close: "M7 7l10 10M17 7L7 17",
  play: "M8 5l11 7-11 7z",
  pause: "M9 6v12M15 6v12",
  back: "M15 6l-6 6 6 6",
  forward: "M9 6l6 6-6 6",
  versus: "M9.5 9a3 3 0 1 0 0 .01M20.5 9a3 3 0 1 0 0 .01M2 20c0-6 9-6 9 0M13 20c0-6 9-6 9 0",
  daily: "M4 6h16v14H4zM4 11h16M8 3v4M16 3v4",
  ranked: "M7 4h10v5a5 5 0 0 1-10 0zM12 14v6M8 20h8M7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5",
  lock: "M6 11h12v9H6zM9 11V7a3 3 0 0 1 6 0v4",
  autoplay: "M4 6l7 6-7 6zM13 6l7 6-7 6z",
  bin: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  games: "M12 7v5l3 2M4 12a8 8 0 1 0 3-6.2M4 4v4h4",
  statistics: "M6 20v-7M12 20V5M18 20V10",
  review: "M4 19h16M5 15l4-6 4 3 6-7",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  board: "M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM13 13h7v7h-7z",
  look: "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9h.01",
  settings: "M4 7h16M4 17h16M9 4v6M15 14v6",
  editor: "M5 19l1-4L16 5l3 3L9 18zM14 7l3 3",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/** @param {string} move */
export function arrow(move) {
  const picture = icon("arrow");
  picture.style.rotate = `${angleOf(move)}rad`;
  return picture;
}

/** @param {string} text @param {() => unknown} onclick @param {string} [kind] */
export const button = (text, onclick, kind) =>
  h("button", { type: "button", class: kind, onclick }, text);

/** @param {keyof typeof ICONS} name @param {string} label @param {() => unknown} onclick */
export const iconButton = (name, label, onclick) =>
  h(
    "button",
    { type: "button", class: "icon", "aria-label": label, title: label, onclick },
    icon(name),
  );

/** @param {Child[]} children */
export const buttons = (...children) => h("div", { class: "buttons" }, ...children);

/** @param {string} text @param {HTMLElement} control */
export function field(text, control) {
  control.id ||= uniqueId();
  return h("div", { class: "field" }, h("label", { for: control.id }, text), control);
}

/** Numbers, each under its name. @param {string[][]} pairs */
export const figures = (pairs) =>
  h(
    "dl",
    { class: "figures" },
    ...pairs.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );

let ids = 0;
export const uniqueId = () => `element-${++ids}`;

/**
 * @template Value
 * @param {[Value, string][]} options @param {Value} chosen @param {(value: Value) => void} choose
 */
export function select(options, chosen, choose) {
  const element = h(
    "select",
    { onchange: () => choose(options[element.selectedIndex][0]) },
    ...options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
  return element;
}

/**
 * Radio buttons drawn as chips.
 * @template Value
 * @param {string} legend @param {[Value, ...Child[]][]} options
 * @param {Value} chosen @param {(value: Value) => void} choose
 */
export function chips(legend, options, chosen, choose) {
  const name = uniqueId();
  const labels = options.map(([value, ...content]) => {
    const checked = value === chosen;
    const input = h("input", {
      type: "radio",
      name,
      value,
      checked,
      onchange: () => choose(value),
    });
    return h("label", {}, input, ...content);
  });
  return h("fieldset", { class: "chips" }, h("legend", {}, legend), h("div", {}, ...labels));
}

/** @param {string} text @param {boolean} checked @param {(checked: boolean) => void} change */
export function toggle(text, checked, change) {
  const input = h("input", { type: "checkbox", checked, onchange: () => change(input.checked) });
  return h("label", { class: "toggle" }, text, input);
}

/** Replaces an element's content, and puts the focus back on the control in the same place.
 * @param {HTMLElement} element @param {Child[]} children */
export function redraw(element, ...children) {
  const controls = () => [...element.querySelectorAll("button, input, select")];
  const place = controls().indexOf(/** @type {Element} */ (document.activeElement));
  element.replaceChildren();
  fill(element, {}, children);
  if (place >= 0) /** @type {HTMLElement} */ (controls()[place] ?? controls().at(-1))?.focus();
}

/** @param {number} value @param {Intl.NumberFormatOptions} [options] */
export const number = (value, options) => value.toLocaleString(language, options);

/** @param {number} share */
export const percent = (share) => number(share, { style: "percent" });

/** What to tell the player about a failure. A fault in the program is thrown on.
 * @param {unknown} error */
export function explain(error) {
  if (error instanceof Refusal) {
    const why = t(error.key, error.values);
    return error.values.turn ? t("fault.atTurn", { turn: error.values.turn, why }) : why;
  }
  if (error instanceof DOMException) return t("notSaved");
  throw error;
}

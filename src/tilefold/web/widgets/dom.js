// Building elements, and updating them in place. Text always stays text.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * `on…` keys are listeners, `--…` keys are style variables, and the rest are attributes.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, any>} [attributes] @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Record<string, any>} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} Kind
 * @param {Kind} element @param {Record<string, any>} attributes @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  fill(element, ...children);
  return element;
}

/** Replaces an element's content. @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/** Changes the text node that is there, which costs least. @param {Element} element @param {unknown} value */
export function setText(element, value) {
  const text = String(value);
  const node = element.firstChild;
  if (!text || !(node instanceof Text)) element.textContent = text;
  else if (node.data !== text) node.data = text;
}

/** For an element of the class `digits`, whose width follows from the length of its text.
 * @param {HTMLElement} element @param {unknown} value */
export function setDigits(element, value) {
  const { length } = String(value);
  if (length !== element.textContent?.length) element.style.setProperty("--length", `${length}`);
  setText(element, value);
}

/** A hidden element hands the focus to its screen. @param {Element} element @param {unknown} shown */
export function setShown(element, shown) {
  if (element.hasAttribute("hidden") === !shown) return;
  if (!shown && element.contains(document.activeElement)) focusScreen();
  element.toggleAttribute("hidden", !shown);
}

/** It stays focusable, unlike a disabled one. @param {Element} element @param {unknown} enabled */
export function setEnabled(element, enabled) {
  if (element.getAttribute("aria-disabled") === String(!enabled)) return;
  element.setAttribute("aria-disabled", String(!enabled));
}

/** Takes the focus off any control, so that Space and Enter press nothing. */
export const focusScreen = () => document.querySelector("main")?.focus({ preventScroll: true });

/** An element of the frame in index.html. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

// Form controls. Each is built once, and then shown a value.

import { changeSettings, followSettings, settings } from "../services/storage/settings.js";
import { fill, h } from "./dom.js";

/** @import {Child} from "./dom.js" */

let ids = 0;
const uniqueId = () => `control-${++ids}`;

/** @param {string} text @param {HTMLElement} control */
export function field(text, control) {
  control.id ||= uniqueId();
  return h("div", { class: "field" }, h("label", { for: control.id }, text), control);
}

/**
 * One field, and the button that sends it.
 * @param {string} label @param {HTMLElement} input @param {string} action the button's text
 * @param {() => unknown} send
 */
export function fieldForm(label, input, action, send) {
  const submit = h("button", { class: "primary" }, action);
  const form = h("form", { class: "with-button" }, field(label, input), submit);
  form.onsubmit = (event) => {
    event.preventDefault();
    send();
  };
  return form;
}

/** A drop-down list. @template Value @param {(value: Value) => void} choose */
export function select(choose) {
  /** @type {[Value, string][]} */
  let offered = [];
  const element = h("select", { onchange: () => choose(offered[element.selectedIndex][0]) });
  /** @param {[Value, string][]} options @param {Value} chosen */
  function show(options, chosen) {
    if (String(options) !== String(offered)) {
      fill(element, ...options.map(([value, text]) => h("option", { value }, text)));
    }
    offered = options;
    element.value = String(chosen);
  }
  return Object.assign(element, { show });
}

/**
 * Radio buttons drawn as chips.
 * @template Value
 * @param {string} legend @param {[Value, ...Child[]][]} options
 * @param {(value: Value) => void} choose
 */
export function chips(legend, options, choose) {
  const name = uniqueId();
  const inputs = options.map(([value]) =>
    h("input", { type: "radio", name, value, onchange: () => choose(value) }),
  );
  const labels = options.map(([, ...content], at) => h("label", {}, inputs[at], ...content));
  const element = h(
    "fieldset",
    { class: "chips" },
    h("legend", {}, legend),
    h("div", {}, ...labels),
  );
  /** @param {Value} chosen */
  function show(chosen) {
    for (const [at, [value]] of options.entries()) inputs[at].checked = value === chosen;
  }
  return Object.assign(element, { labels, show });
}

/** @param {string} text @param {(checked: boolean) => void} change */
export function toggle(text, change) {
  const input = h("input", { type: "checkbox", onchange: () => change(input.checked) });
  return Object.assign(h("label", { class: "toggle" }, text, input), { input });
}

/**
 * @param {string} text @param {AbortSignal} signal
 * @param {"undo" | "clock" | "directionButtons" | "letterKeys" | "cornerNumbers" | "sound" | "vibration"} name
 */
export function settingToggle(text, name, signal) {
  const element = toggle(text, (on) => changeSettings({ [name]: on }));
  followSettings(() => {
    element.input.checked = settings[name];
  }, signal);
  return element;
}

// Tabs across the top of a dialog.

import { h, uniqueId } from "./controls.js";
import { t } from "./messages.js";

/**
 * @param {import("./dialog.js").Dialog} dialog @param {string} first
 * @param {Record<string, (panel: HTMLElement, reopen: () => void) => unknown>} tabs
 */
export function addTabs(dialog, first, tabs) {
  const names = Object.keys(tabs);
  const list = h("div", { role: "tablist" });
  dialog.body.before(list);

  /** @param {string} name */
  function show(name) {
    const id = uniqueId();
    const panel = h("div", { role: "tabpanel", "aria-labelledby": id });
    const tab = (/** @type {string} */ other) => {
      const state =
        other === name
          ? { id, "aria-selected": "true" }
          : { "aria-selected": "false", tabindex: -1 };
      const onclick = () => show(other);
      return h("button", { type: "button", role: "tab", onclick, ...state }, t(`tab.${other}`));
    };
    list.replaceChildren(...names.map(tab));
    list.onkeydown = ({ key }) => {
      const step = { ArrowLeft: names.length - 1, ArrowRight: 1 }[key];
      if (step) show(names[(names.indexOf(name) + step) % names.length]);
    };
    dialog.say();
    dialog.body.replaceChildren(panel);
    tabs[name](panel, () => show(name));
    document.getElementById(id)?.focus();
  }
  show(first);
}

// One dialog for every choice, in three tabs.

import { h, redraw, uniqueId } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { t } from "../ui/messages.js";
import { boardTab } from "./board-tab.js";
import { lookTab } from "./look-tab.js";
import { settingsTab } from "./settings-tab.js";

/** @import {PlayScreen} from "../ui/play-screen.js" */
/**
 * @typedef {object} Tab what a tab draws with
 * @property {PlayScreen} screen
 * @property {Dialog} dialog
 * @property {HTMLElement} panel
 * @property {() => void} reopen draws the whole dialog again
 */

/** @type {Record<string, (tab: Tab) => unknown>} */
const TABS = { board: boardTab, look: lookTab, settings: settingsTab };
const NAMES = Object.keys(TABS);

/** @param {PlayScreen} screen @param {string} first */
export function openChoices(screen, first) {
  const dialog = new Dialog(t("choices"), "tall");
  const tabs = h("div", { role: "tablist" });
  dialog.body.before(tabs);
  let current = first;

  /** @param {string} name */
  function show(name) {
    current = name;
    const id = uniqueId();
    const panel = h("div", { role: "tabpanel", "aria-labelledby": id });
    const tab = (/** @type {string} */ other) => {
      const state = { id, "aria-selected": "true" };
      const attributes = other === name ? state : { "aria-selected": "false", tabindex: -1 };
      const onclick = () => show(other);
      return h(
        "button",
        { type: "button", role: "tab", onclick, ...attributes },
        t(`tab.${other}`),
      );
    };
    dialog.title.textContent = t("choices");
    dialog.say();
    redraw(tabs, ...NAMES.map(tab));
    dialog.body.replaceChildren(panel);
    dialog.footer.replaceChildren();
    TABS[name]({ screen, dialog, panel, reopen: () => show(name) });
    document.getElementById(id)?.focus();
  }

  tabs.onkeydown = ({ key }) => {
    const step = { ArrowLeft: NAMES.length - 1, ArrowRight: 1 }[key];
    if (step) show(NAMES[(NAMES.indexOf(current) + step) % NAMES.length]);
  };
  show(first);
}

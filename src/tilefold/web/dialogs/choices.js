// One dialog for every choice, in three tabs.

import { Dialog } from "../ui/dialog.js";
import { t } from "../ui/messages.js";
import { addTabs } from "../ui/tabs.js";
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

/** @param {PlayScreen} screen @param {string} first */
export function openChoices(screen, first) {
  const dialog = new Dialog(t("choices"), "tall");
  /** @type {(draw: (tab: Tab) => void) => (panel: HTMLElement, reopen: () => void) => void} */
  const tab = (draw) => (panel, reopen) => {
    dialog.title.textContent = t("choices");
    dialog.footer.replaceChildren();
    draw({ screen, dialog, panel, reopen });
  };
  addTabs(dialog, first, { board: tab(boardTab), look: tab(lookTab), settings: tab(settingsTab) });
}

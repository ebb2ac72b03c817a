// A short question, in the page's only kind of dialog.

import { t } from "../services/messages.js";
import { button, buttonRow, PRIMARY } from "./buttons.js";
import { h } from "./dom.js";

/**
 * Cancel has the focus, so a key pressed once too often agrees to nothing.
 * @param {{title: string, text?: string, detail?: HTMLElement | null, yes: string}} words
 * @param {AbortSignal} signal takes the question away @returns {Promise<boolean>}
 */
export function askQuestion({ title, text, detail, yes }, signal) {
  if (signal.aborted || document.querySelector("dialog")) return Promise.resolve(false);
  return new Promise((resolve) => {
    /** @param {boolean} answer */
    const end = (answer) => {
      dialog.close();
      dialog.remove();
      resolve(answer);
    };
    const cancel = () => end(false);
    const dialog = h(
      "dialog",
      { "aria-labelledby": "question", onclose: cancel },
      h(
        "div",
        {},
        h("h2", { id: "question" }, title),
        text && h("p", { class: "note" }, text),
        detail,
        buttonRow(
          button(t("cancel"), cancel, { autofocus: true }),
          button(yes, () => end(true), PRIMARY),
        ),
      ),
    );
    // Its content fills it, so a click on the dialog itself is on the backdrop.
    dialog.onclick = ({ target }) => target === dialog && cancel();
    signal.addEventListener("abort", cancel);
    document.body.appendChild(dialog).showModal();
  });
}

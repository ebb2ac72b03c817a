// The button that deletes all that the server holds of the player.

import { t } from "../services/messages.js";
import { askAs, player, rememberPlayer } from "../services/player.js";
import { button, QUIET } from "./buttons.js";
import { askQuestion } from "./question.js";

/** It starts hidden.
 * @param {import("./status.js").Status} status @param {() => unknown} onRemoved
 * @param {AbortSignal} signal */
export function removeEntriesButton(status, onRemoved, signal) {
  async function remove() {
    const { token } = player();
    const words = { title: t("ranked.remove"), text: t("ranked.removeSure"), yes: t("delete") };
    if (!(await askQuestion(words, signal))) return;
    status.run(async () => {
      await askAs(token, "DELETE", "player");
      rememberPlayer({ nickname: "" });
      await onRemoved();
      return t("ranked.removed");
    });
  }
  return button(t("ranked.remove"), remove, { ...QUIET, hidden: "" });
}

// Says what keeps a match from going on.

import { FINAL_TROUBLES } from "../services/match-connection.js";
import { t } from "../services/messages.js";
import { button } from "./buttons.js";

/**
 * @param {import("./status.js").Status} status @param {string} key of a message, or "" for none
 * @param {() => void} retry
 */
export function showTrouble(status, key, retry) {
  if (!key) return status.say();
  // Told again, it must not take the button from under a finger.
  if (status.element.firstChild?.textContent === t(key)) return;
  if (FINAL_TROUBLES.includes(key)) status.complain(t(key));
  else status.busy(t(key), button(t("retry"), retry));
}

// A box for a name. It starts empty, since the last name typed here may be another pupil's.

import { t } from "../../services/messages.js";
import { fieldForm } from "../../widgets/controls.js";
import { h } from "../../widgets/dom.js";

/** @param {string} action its button's text @param {(name: string) => void} send @param {string} [label] */
export function nameForm(action, send, label = t("room.yourName")) {
  const input = h("input", { id: "name", required: true, maxlength: 200, autocomplete: "off" });
  return Object.assign(
    fieldForm(label, input, action, () => send(input.value)),
    { input },
  );
}

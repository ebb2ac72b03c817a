// Giving a name, which is all that joining a room takes.

import { t } from "../../services/messages.js";
import { fetchName, saveName } from "../../services/player.js";
import { field } from "../../widgets/controls.js";
import { h, setText } from "../../widgets/dom.js";
import { note } from "../../widgets/layout.js";
import { nameField } from "../../widgets/name-field.js";
import { Status } from "../../widgets/status.js";

/** @param {import("./room.js").Room} room @param {string} action its button's text @param {() => void} [done] */
export function nameForm(room, action, done) {
  const status = new Status();
  const input = Object.assign(nameField(), { id: "name" });
  const shared = note();
  const form = h(
    "form",
    { class: "with-button" },
    field(t("room.name"), input),
    h("button", { class: "primary" }, action),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    status.run(async () => {
      await saveName(input.value);
      room.ask("join", { plays: true });
      done?.();
    });
  };
  // Only a convenience, so its failure is not worth a word.
  fetchName().then(
    (name) => {
      input.show(name);
      setText(shared, name && t("room.nameShared"));
    },
    () => {},
  );
  return Object.assign(h("div", { class: "stack" }, form, shared, status.element), { input });
}

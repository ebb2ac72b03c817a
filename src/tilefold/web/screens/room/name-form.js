// Giving a name, which is all that joining a room takes.

import { t } from "../../services/messages.js";
import { fetchName, saveName } from "../../services/player.js";
import { fieldForm } from "../../widgets/controls.js";
import { h, setText } from "../../widgets/dom.js";
import { note } from "../../widgets/layout.js";
import { nameField } from "../../widgets/name-field.js";
import { Status } from "../../widgets/status.js";

/** @param {import("./room.js").Room} room @param {string} action its button's text @param {() => void} [done] */
export function nameForm(room, action, done) {
  const status = new Status();
  const input = Object.assign(nameField(), { id: "name" });
  const shared = note();
  async function join() {
    await saveName(input.value);
    room.ask("join", { plays: true });
    done?.();
  }
  const form = fieldForm(t("identity.name"), input, action, () => status.run(join));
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

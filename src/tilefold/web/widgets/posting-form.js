// Putting a finished game on the leaderboards. Nothing is posted without a press of this button.

import { t } from "../services/messages.js";
import { askAsPlayer, explainBadName, fetchName } from "../services/player.js";
import { fieldForm } from "./controls.js";
import { h, setShown, setText } from "./dom.js";
import { note } from "./layout.js";
import { nameField } from "./name-field.js";
import { Status } from "./status.js";

/**
 * @param {string} match
 * @param {{label?: string, onPosted?: () => unknown}} options `label` names the game, where that is
 *   not on the screen
 */
export function postingForm(match, { label = t("ranked.nickname"), onPosted }) {
  const status = new Status();
  const name = nameField();
  const warning = note();
  const form = fieldForm(label, name, t("ranked.post"), () => status.run(post));

  async function post() {
    // Left as it was, the name is not sent: it may since have been changed or removed elsewhere.
    const entry = { match, nickname: name.isEdited() ? name.value : undefined };
    const { nickname } = await askAsPlayer("POST", "entries", entry).catch((error) => {
      if (error.key === "fault.damaged" && !entry.nickname) offerName("");
      explainBadName(error);
    });
    setShown(form, false);
    setText(warning, "");
    status.say(t("ranked.posted"), " ", h("bdi", {}, nickname));
    onPosted?.();
  }

  /** @param {string} known */
  function offerName(known) {
    name.show(known);
    name.oninput = () => setText(warning, known && name.isEdited() ? t("identity.renames") : "");
  }
  // Without it the box stays empty, and posting says what is wrong.
  fetchName().then(offerName, () => {});
  return h("div", { class: "stack" }, form, warning, status.element);
}

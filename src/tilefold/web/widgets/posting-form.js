// Putting a finished game on the leaderboards. Nothing is posted without a press of this button.

import { t } from "../services/messages.js";
import { askAsPlayer, explainBadName, fetchName } from "../services/player.js";
import { fieldForm } from "./controls.js";
import { h, setShown, setText } from "./dom.js";
import { note } from "./layout.js";
import { nameField } from "./name-field.js";
import { Status } from "./status.js";

/**
 * A place for the form, which comes if the server says that the game has yet to be posted.
 * @param {(match: string) => boolean} isThisGame
 */
export function postingIfDue(isThisGame) {
  const slot = h("div", { class: "slot" });
  /** @param {{id: string, score: number | null}[]} games */
  function offer(games) {
    const due = games.find(({ id, score }) => score && isThisGame(id));
    if (due) slot.append(postingForm(due.id, {}));
  }
  // With the server away, it could not be posted anyway.
  askAsPlayer("GET", "attempts").then(offer, () => {});
  return slot;
}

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
    status.say(t("ranked.posted", { name: nickname }));
    onPosted?.();
  }

  /** @param {string} known */
  function offerName(known) {
    name.show(known);
    name.oninput = () => setText(warning, known && name.isEdited() ? t("you.renames") : "");
  }
  // Without it the box stays empty, and posting says what is wrong.
  fetchName().then(offerName, () => {});
  return h("div", { class: "stack" }, form, warning, status.element);
}

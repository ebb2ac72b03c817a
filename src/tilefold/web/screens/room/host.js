// The host's controls.

import { t } from "../../services/messages.js";
import { button, buttonRow, linkButton, PRIMARY } from "../../widgets/buttons.js";
import { toggle } from "../../widgets/controls.js";
import { fill, h, setText } from "../../widgets/dom.js";
import { card, note } from "../../widgets/layout.js";
import { askQuestion } from "../../widgets/question.js";
import { termsForm } from "../../widgets/terms-form.js";
import { nameForm } from "./name-form.js";
import { HOST } from "./room.js";
import { termsText } from "./words.js";

/** @import {Room, RoomState} from "./room.js" */

/** The terms of the next round. @param {Room} room */
export function termsChooser(room) {
  const form = termsForm((terms) => {
    const { size, goal, blocks } = terms.rules;
    form.show(terms);
    room.ask("terms", { size, goal, blocks, seconds: terms.seconds });
  });
  // News of the members must not undo a choice that is still on its way.
  const showState = () => form.show(/** @type {RoomState} */ (room.state).next);
  return { element: card(h("h2", {}, t("room.settings")), form), showState };
}

/** Whether the host plays, and whether others may join. @param {Room} room */
export function switches(room) {
  const naming = h("div", { class: "slot" });
  const plays = toggle(t("room.playToo"), (on) => {
    const needsName = on && !room.members[HOST]?.name;
    const form = needsName && nameForm(room, t("room.join"), () => fill(naming));
    fill(naming, form);
    if (form) form.input.focus();
    else room.ask("join", { plays: on });
  });
  const lock = toggle(t("room.lock"), (locked) => room.ask("lock", { locked }));
  function showState() {
    plays.input.checked = Boolean(room.state?.you?.plays || naming.firstChild);
    lock.input.checked = Boolean(room.state?.locked);
  }
  return { element: h("div", { class: "card toggles" }, plays, naming, lock), showState };
}

/** @param {Room} room @param {boolean} projector @param {AbortSignal} signal ends with the round */
export function hostActions(room, projector, signal) {
  // A press counts for the round that it was made in, however late the answer to the question.
  const round = room.state?.round;
  const stop = async () => {
    const words = { title: t("room.stopSure"), text: t("room.stopText"), yes: t("room.stop") };
    if (await askQuestion(words, signal)) room.ask("stop", { round });
  };
  const action = room.inPlay
    ? button(t("room.stop"), stop)
    : button(t("room.start"), () => room.ask("start", { round }), PRIMARY);
  const terms = note();
  const address = `#/room/${room.id}`;
  const otherView = projector
    ? room.isPlaying && linkButton(t("room.ownBoard"), address, PRIMARY)
    : !room.isPlaying && linkButton(t("room.projector"), `${address}/projector`);
  function show() {
    const next = termsText(/** @type {RoomState} */ (room.state).next);
    setText(terms, room.inPlay || !round ? "" : t("room.next", { terms: next }));
  }
  return {
    element: h("div", { class: "foot room-actions" }, terms, buttonRow(otherView, action)),
    show,
  };
}

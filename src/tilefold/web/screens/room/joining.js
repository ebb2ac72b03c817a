// Getting a seat: as a newcomer, as who was here last, or as a member on another device.

import { t } from "../../services/messages.js";
import { button, buttonRow, PRIMARY, QUIET } from "../../widgets/buttons.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { card, note } from "../../widgets/layout.js";
import { nameForm } from "./name-form.js";

/** @import {Room} from "./room.js" */
/** @import {RoomState} from "../../services/room-messages.js" */

/** @param {RoomState} state */
const needsHost = ({ locked, you }) => locked || Boolean(you?.removed);

/** @param {Room} room @param {string | null} name @param {boolean} mayClaim */
const join = (room, name, mayClaim) =>
  room.ask("join", { name, may_claim: mayClaim, instead_of: room.state?.you?.seat });

/** @param {Room} room */
export function joining(room) {
  const claim = (/** @type {string} */ name) => {
    if (name.trim() === room.state?.you?.name) room.seatCheck.give("same");
    else room.ask("claim", { name });
  };
  const state = () => /** @type {RoomState} */ (room.state);
  const form = nameForm("", (name) => (needsHost(state()) ? claim(name) : join(room, name, true)));
  const [locked, help] = [h("p", { class: "caution", role: "status" }), note()];
  const back = button(t("cancel"), () => room.seatCheck.give("unasked"), QUIET);
  const before = button(
    t("room.claim"),
    () => form.reportValidity() && claim(form.input.value),
    QUIET,
  );
  function show() {
    const asks = needsHost(state());
    setText(locked, state().locked ? t("room.refused.locked") : "");
    setText(/** @type {Element} */ (form.lastChild), t(asks ? "room.claim" : "room.join"));
    setText(help, t(asks ? "room.claimHelp" : "room.nameHelp"));
    setShown(before, !asks);
    setShown(back, state().you);
  }
  const title = h("h2", {}, t("room.join.title"));
  return { element: card(title, locked, form, help, buttonRow(before, back)), show };
}

/** @param {Room} room */
export function returning(room) {
  const { you } = /** @type {RoomState} */ (room.state);
  const name = you?.name ?? room.nameOf(you?.seat ?? 0);
  return {
    element: card(
      h("h2", {}, t(you?.removed ? "room.refused.removed" : "room.whoIsThis")),
      !you?.removed &&
        button(t("room.continueAs", { name }), () => room.seatCheck.give("same"), PRIMARY),
      button(t("room.someoneElse"), () => room.seatCheck.give("other")),
    ),
  };
}

/** Until the host has answered. @param {Room} room */
export function claiming(room) {
  const name = room.state?.claim ?? "";
  const another = button(t("room.another", { name }), () => join(room, name, false));
  const element = card(
    h("h2", { role: "status" }, t("room.claiming", { name })),
    note(t("room.claimingHelp")),
    buttonRow(
      another,
      button(t("cancel"), () => room.ask("claim", { name: null })),
    ),
  );
  const show = () => setShown(another, !needsHost(/** @type {RoomState} */ (room.state)));
  return { element, show };
}

// The host's controls for the room as a whole: its title, its projector link, its terms and its end.

import { t } from "../../services/messages.js";
import { redirect } from "../../services/navigation.js";
import { askAsPlayer } from "../../services/player.js";
import { button, buttonRow, linkButton } from "../../widgets/buttons.js";
import { fieldForm } from "../../widgets/controls.js";
import { copyField } from "../../widgets/copy.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { card, note } from "../../widgets/layout.js";
import { dateText } from "../../widgets/my-rooms.js";
import { askQuestion } from "../../widgets/question.js";
import { Status } from "../../widgets/status.js";

/** @import {Room} from "./room.js" */
/** @import {RoomState} from "../../services/room-messages.js" */

/** The messages `room.KEY`, `room.KEYSure` and `room.KEYText`. @param {string} key @param {AbortSignal} signal */
const confirmed = (key, signal) =>
  askQuestion(
    { title: t(`room.${key}Sure`), text: t(`room.${key}Text`), yes: t(`room.${key}`) },
    signal,
  );

/** Links to the host's other screens. @param {Room} room */
export function hostLinks(room) {
  const address = `#/room/${room.id}`;
  const links = buttonRow(
    Boolean(room.state?.round) && linkButton(t("room.history"), `${address}/history`),
    linkButton(t("room.manage"), `${address}/manage`),
  );
  return { element: links };
}

/** @param {Room} room */
export function expiryText(room) {
  const { closed, expires } = /** @type {RoomState} */ (room.state);
  return t(closed ? "room.expiry.closed" : "room.expiry.idle", { date: dateText(expires) });
}

/** @param {Room} room */
export function titleForm(room) {
  const input = h("input", { id: "title", maxlength: 200, autocomplete: "off" });
  input.value = room.state?.title ?? "";
  const save = () => room.ask("title", { title: input.value });
  return { element: card(fieldForm(t("room.titleLabel"), input, t("room.save"), save)) };
}

/** @param {Room} room @param {AbortSignal} signal */
export function projectorLink(room, signal) {
  const status = new Status();
  const link = copyField(t("link"), status, h("input", { id: "projector-link" }));
  const replace = button(t("room.newLink"), async () => {
    if (await confirmed("newLink", signal)) room.ask("new_projector_link", {});
  });
  /** The room's own link, at an address that other devices can reach. */
  let home = "";
  status.run(async () => {
    home = (await askAsPlayer("GET", `rooms/${room.id}/invite`)).link;
    show();
  });
  function show() {
    link.box.value = home && `${home}/projector?key=${room.state?.host?.projector}`;
  }
  const title = h("h2", {}, t("room.projectorLink"));
  return {
    element: card(title, note(t("room.projectorHelp")), link, replace, status.element),
    show,
  };
}

/** @param {Room} room @param {AbortSignal} signal */
export function closeAndDelete(room, signal) {
  const { round, closed } = /** @type {RoomState} */ (room.state);
  const status = new Status();
  const expiry = note();
  const newTerm = button(t("room.newTerm"), async () => {
    if (await confirmed("newTerm", signal)) room.ask("new_term", { round });
  });
  const close = button(t("room.close"), async () => {
    if (await confirmed("close", signal)) room.ask("close", {});
  });
  const remove = button(t("room.delete"), async () => {
    if (!(await confirmed("delete", signal))) return;
    status.run(async () => {
      await askAsPlayer("DELETE", `rooms/${room.id}`);
      if (!signal.aborted) redirect("#/room");
    });
  });
  setShown(newTerm, !closed && !room.inPlay && room.round);
  setShown(close, !closed);
  const element = card(expiry, buttonRow(newTerm, close, remove), status.element);
  return { element, show: () => setText(expiry, expiryText(room)) };
}

// The way into a room: from My rooms, by its code, or by opening one.

import { Refusal } from "../../core/refusal.js";
import { t } from "../../services/messages.js";
import { addressOf, go } from "../../services/navigation.js";
import { roomWithCode } from "../../services/rooms.js";
import { forgetSeatCheck } from "../../services/seat-check.js";
import { hasServer } from "../../services/site.js";
import { fieldForm } from "../../widgets/controls.js";
import { h } from "../../widgets/dom.js";
import { card, column, heading, note } from "../../widgets/layout.js";
import { myRooms } from "../../widgets/my-rooms.js";
import { Status } from "../../widgets/status.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} _params @param {AbortSignal} signal */
export function mount(root, _params, signal) {
  if (!hasServer) throw new Refusal("server.none");
  const status = new Status();
  const input = h("input", { id: "code", inputmode: "numeric", autocomplete: "off" });
  const form = fieldForm(t("room.code"), input, t("room.enter"), () => status.run(enter));

  async function enter() {
    const id = await roomWithCode(input.value, signal);
    forgetSeatCheck();
    if (!signal.aborted) go(`#/room/${id}`);
  }

  const title = h("input", { id: "title", maxlength: 60, placeholder: t("room.titleExample") });
  const open = () => go(addressOf("/room/new", { title: title.value || undefined }));

  root.append(
    column(
      "entrance",
      heading(t("room.title"), "#/compete"),
      note(t("room.pitch")),
      card(h("h2", {}, t("room.haveCode")), form, status.element),
      card(
        h("h2", {}, t("room.host")),
        note(t("room.hostHelp")),
        fieldForm(t("room.titleLabel"), title, t("room.open"), open),
      ),
      myRooms(true),
    ),
  );
}

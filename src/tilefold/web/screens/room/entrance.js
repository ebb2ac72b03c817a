// The way into a room: from My rooms, by its code, or by opening one.

import { Refusal } from "../../core/refusal.js";
import { t } from "../../services/messages.js";
import { addressOf, go } from "../../services/navigation.js";
import { ask } from "../../services/server.js";
import { fieldForm } from "../../widgets/controls.js";
import { h } from "../../widgets/dom.js";
import { card, column, heading, note } from "../../widgets/layout.js";
import { myRooms } from "../../widgets/my-rooms.js";
import { Status } from "../../widgets/status.js";
import { forgetSeatCheck } from "./seat-check.js";

/** @type {Record<string, string>} */
const PLAINER = { "server.unknown": "room.noSuchCode", "server.limited": "room.tooManyCodes" };

/** @param {AbortSignal} signal */
export function entrance(signal) {
  const status = new Status();
  const input = h("input", { id: "code", inputmode: "numeric", autocomplete: "off" });
  const form = fieldForm(t("room.code"), input, t("room.enter"), () => status.run(enter));

  async function enter() {
    // Chinese keyboards may type full-width digits.
    const code = input.value.normalize("NFKC").replace(/[\s-]/g, "");
    if (!/^\d{6}$/.test(code)) throw new Refusal("room.badCode");
    const { id } = await ask(`room-codes/${code}`, { signal }).catch((error) => {
      throw error.key in PLAINER ? new Refusal(PLAINER[error.key]) : error;
    });
    forgetSeatCheck();
    if (!signal.aborted) go(`#/room/${id}`);
  }

  const title = h("input", { id: "title", maxlength: 60, placeholder: t("room.titleExample") });
  const open = () => go(addressOf("/room/new", { title: title.value || undefined }));

  return column(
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
  );
}

// The way into a room: by its code, or by opening one.

import { Refusal } from "../../core/refusal.js";
import { t } from "../../services/messages.js";
import { go } from "../../services/navigation.js";
import { ask } from "../../services/server.js";
import { buttonRow, linkButton } from "../../widgets/buttons.js";
import { fieldForm } from "../../widgets/controls.js";
import { h } from "../../widgets/dom.js";
import { card, column, heading, note } from "../../widgets/layout.js";
import { Status } from "../../widgets/status.js";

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
    if (!signal.aborted) go(`#/room/${id}`);
  }

  return column(
    "entrance",
    heading(t("room.title"), "#/compete"),
    note(t("room.pitch")),
    card(h("h2", {}, t("room.haveCode")), form, status.element),
    card(
      h("h2", {}, t("room.host")),
      note(t("room.hostHelp")),
      buttonRow(linkButton(t("room.open"), "#/room/new")),
    ),
  );
}

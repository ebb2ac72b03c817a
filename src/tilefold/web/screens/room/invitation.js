// The three ways into a room: its QR code, its short code and its link.

import { t } from "../../services/messages.js";
import { ask } from "../../services/server.js";
import { fill, h, setText } from "../../widgets/dom.js";
import { inviteField, localOnlyNote, qrCode } from "../../widgets/invite.js";
import { Status } from "../../widgets/status.js";

/** @param {import("./room.js").Room} room @param {boolean} projector */
export function invitation(room, projector) {
  const status = new Status();
  const ways = h("div", { class: "slot" });
  const locked = h("p", { class: "caution", role: "status" });
  status.run(async () => {
    const invite = await ask(`rooms/${room.id}/invite`);
    const address = new URL(".", invite.link).href.replace(/^\w+:\/\//, "");
    const [before, after] = t("room.howToJoin", { address: "\n" }).split("\n");
    const words = h(
      "div",
      {},
      h("p", {}, before, h("b", {}, address, h("wbr"), "join"), after),
      h("p", { id: "room-code" }, invite.code.replace(/^\d{3}/, "$& ")),
    );
    fill(
      ways,
      h("div", { class: "ways-in" }, qrCode(invite), words),
      !projector && inviteField(invite, status),
      localOnlyNote(invite),
    );
  });
  const show = () => setText(locked, room.state?.locked ? t("room.refused.locked") : "");
  return {
    element: h("div", { class: "card room-invitation" }, ways, locked, status.element),
    show,
  };
}

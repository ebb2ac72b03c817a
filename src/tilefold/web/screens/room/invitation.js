// The three ways into a room: its QR code, its short code and its link.

import { t } from "../../services/messages.js";
import { ask } from "../../services/server.js";
import { fill, h, setText } from "../../widgets/dom.js";
import { inviteParts } from "../../widgets/invite.js";
import { Status } from "../../widgets/status.js";

/** @param {import("./room.js").Room} room @param {boolean} projector */
export function invitation(room, projector) {
  const status = new Status();
  const ways = h("div", { class: "slot" });
  const locked = h("p", { class: "caution", role: "status" });
  status.run(async () => {
    const invite = await ask(`rooms/${room.id}/invite`);
    const address = h("span");
    const { qr, chooser, link, localOnly } = inviteParts(invite, status, (chosen) =>
      setText(address, new URL(".", chosen).href.replace(/^\w+:\/\//, "")),
    );
    const [before, after] = t("room.howToJoin", { address: "\n" }).split("\n");
    const words = h(
      "div",
      {},
      h("p", {}, before, h("b", {}, address, h("wbr"), "join"), after),
      h("p", { id: "room-code" }, invite.code.replace(/^\d{3}/, "$& ")),
    );
    fill(ways, h("div", { class: "ways-in" }, qr, words), chooser, !projector && link, localOnly);
  });
  const show = () => setText(locked, room.state?.locked ? t("room.refused.locked") : "");
  return {
    element: h("div", { class: "card room-invitation" }, ways, locked, status.element),
    show,
  };
}

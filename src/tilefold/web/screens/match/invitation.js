// What is shown until both players of a race are there.

import { t } from "../../services/messages.js";
import { askAsPlayer } from "../../services/player.js";
import { fill, h } from "../../widgets/dom.js";
import { inviteParts } from "../../widgets/invite.js";
import { Status } from "../../widgets/status.js";

export const waitingForHost = () =>
  h(
    "div",
    { class: "card invitation", role: "status" },
    h("h2", {}, t("invite.hostAway")),
    h("p", {}, t("invite.wait")),
  );

/** @param {string} match */
export function invitation(match) {
  const status = new Status();
  const ways = h("div", { class: "slot" });
  status.run(async () => {
    const invite = await askAsPlayer("GET", `matches/${match}/invite`);
    const { link, localOnly, qr, chooser } = inviteParts(invite, status);
    fill(ways, link, localOnly, qr, chooser);
  });
  return h("div", { class: "card invitation" }, h("p", {}, t("invite.send")), ways, status.element);
}

// What the host of a race sees until the friend comes.

import { t } from "../../services/messages.js";
import { askAsPlayer } from "../../services/player.js";
import { copyField } from "../../widgets/copy.js";
import { h } from "../../widgets/dom.js";
import { Status } from "../../widgets/status.js";

/** @param {string} match */
export function invitation(match) {
  const status = new Status();
  const element = h(
    "div",
    { class: "card invitation" },
    h("p", {}, t("invite.send")),
    status.element,
  );
  status.run(async () => {
    const { link, qr, local_only } = await askAsPlayer("GET", `matches/${match}/invite`);
    status.element.before(copyField(t("link"), status, h("input", { id: "invite", value: link })));
    const command = h("code", {}, "tilefold serve --host 0.0.0.0");
    if (local_only) element.append(h("p", { class: "note" }, t("invite.localOnly"), " ", command));
    element.append(h("img", { src: qr, alt: t("invite.qr") }));
  });
  return element;
}

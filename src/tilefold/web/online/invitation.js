// What the host of a race sees until the friend comes.

import { h } from "../ui/controls.js";
import { linkBox, withCopyButton } from "../ui/copy.js";
import { t } from "../ui/messages.js";
import { askAsPlayer } from "./player.js";

/** @param {string} match @param {import("../ui/dialog.js").Dialog} dialog */
export function invitation(match, dialog) {
  const element = h("div", { class: "invitation stack" });
  dialog.attempt(async () => {
    const { link, qr, local_only } = await askAsPlayer("GET", `matches/${match}/invite`);
    element.append(
      h("p", {}, t("invite.send")),
      withCopyButton(dialog, linkBox(link, { id: "invite" })),
      local_only
        ? h(
            "p",
            { class: "note" },
            t("invite.localOnly"),
            " ",
            h("code", {}, "tilefold serve --host 0.0.0.0"),
          )
        : "",
      h("img", { src: qr, alt: t("invite.qr") }),
    );
  });
  return element;
}

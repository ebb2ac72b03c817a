// What the host of a race sees until the friend comes.

import { button, h } from "../ui/controls.js";
import { copy, linkBox } from "../ui/copy.js";
import { t } from "../ui/messages.js";
import { askAsPlayer } from "./player.js";

/** @param {string} match @param {import("../ui/dialog.js").Dialog} dialog */
export function invitation(match, dialog) {
  const element = h("div", { class: "invitation stack" });
  dialog.attempt(async () => {
    const { link, qr, local_only } = await askAsPlayer("GET", `matches/${match}/invite`);
    const box = linkBox(link, { id: "invite" });
    element.append(
      h("p", {}, t("invite.send")),
      h(
        "div",
        { class: "with-button" },
        box,
        button(t("copy"), async () => dialog.say(await copy(box)), "primary"),
      ),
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

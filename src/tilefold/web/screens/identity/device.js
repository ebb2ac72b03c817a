// The one-time link that gives this identity to another device, and a box for one from there.

import { t } from "../../services/messages.js";
import { addressOf, go } from "../../services/navigation.js";
import { askAsPlayer } from "../../services/player.js";
import { buttonRow } from "../../widgets/buttons.js";
import { fieldForm } from "../../widgets/controls.js";
import { fill, h, setShown } from "../../widgets/dom.js";
import { inviteParts } from "../../widgets/invite.js";
import { card, note } from "../../widgets/layout.js";
import { Status } from "../../widgets/status.js";

/** @param {() => unknown} reload asks the server how the link stands, and drops older answers */
export function deviceCard(reload) {
  /** @type {"open" | "used" | null} */
  let known = null;
  const status = new Status();
  const link = h("div", { class: "slot" });
  const offer = status.button(t("identity.offer"), makeLink, { icon: "link" });
  const withdraw = status.button(t("identity.withdraw"), withdrawLink, { hidden: "" });

  async function makeLink() {
    const invite = await askAsPlayer("POST", "transfers");
    const warning = t("identity.linkWarning", { minutes: invite.seconds / 60 });
    const { qr, chooser, link: box, localOnly } = inviteParts(invite, status);
    fill(link, qr, chooser, h("p", { class: "caution" }, warning), box, localOnly);
    change("open");
    reload();
  }

  async function withdrawLink() {
    // It may have been used a moment ago, which the player has to be told.
    const { withdrawn } = await askAsPlayer("DELETE", "transfers");
    change(withdrawn ? null : known);
    reload();
    return withdrawn && t("identity.withdrawn");
  }

  /** @param {typeof known} transfer */
  function change(transfer) {
    known = transfer;
    if (transfer !== "open") fill(link);
    setShown(offer, !link.firstChild);
    setShown(withdraw, transfer === "open");
  }

  /** @param {typeof known} transfer as the server has it */
  function show(transfer) {
    if (transfer === known) return;
    if (transfer) status.say(t(`identity.${transfer}`));
    else status.say(known === "open" ? t("identity.expired") : "");
    change(transfer);
  }

  const element = card(
    h("h2", {}, t("identity.device")),
    note(t("identity.deviceHelp")),
    link,
    status.element,
    buttonRow(offer, withdraw),
    pasteBox(),
  );
  return Object.assign(element, { show });
}

/** A copy on a phone's Home Screen has its own storage, and no link opens in it. */
function pasteBox() {
  const status = new Status();
  const input = h("input", { required: true, autocomplete: "off", inputmode: "url" });
  const form = fieldForm(t("identity.pasted"), input, t("identity.openLink"), () => {
    const code = /code=([0-9a-f]+)/.exec(input.value)?.[1];
    if (code) go(addressOf("/compete/identity", { code }));
    else status.complain(t("identity.notALink"));
  });
  return h(
    "details",
    {},
    h("summary", {}, t("identity.paste")),
    h("div", { class: "stack" }, form, status.element),
  );
}

// A link for another device: its QR code, a box to copy it from, and why it may not open there.

import { t } from "../services/messages.js";
import { readForTab, writeForTab } from "../services/storage/tab-storage.js";
import { field, select } from "./controls.js";
import { copyField } from "./copy.js";
import { h } from "./dom.js";

/** @typedef {{link: string, qr: string}} Link */
/**
 * As server/invites.py gives it.
 * @typedef {Link & {local_only: boolean, choices: (Link & {adapter: string})[]}} Invite
 */

/** @param {Link} choice */
const addressIn = ({ link }) => new URL(link).hostname;

/**
 * The parts of an invitation, for a screen to lay out. All follow the address that is chosen,
 * and so do this tab's later invitations.
 * @param {Invite} invite @param {import("./status.js").Status} status says that it was copied
 * @param {(link: string) => void} [onLink] is told the link, at first and when it changes
 */
export function inviteParts(invite, status, onLink) {
  const { choices } = invite;
  const qr = h("img", { class: "qr", alt: t("invite.qr") });
  const link = copyField(t("link"), status, h("input", { id: "invite" }));
  const list = select((/** @type {string} */ address) => {
    writeForTab("invite", { address });
    // "Copied" would now speak of another link.
    status.say("");
    show(address);
  });

  /** @param {string | undefined} address */
  function show(address) {
    const chosen = choices.find((choice) => addressIn(choice) === address) ?? invite;
    qr.src = chosen.qr;
    link.box.value = chosen.link;
    list.show(
      choices.map((choice) => [addressIn(choice), `${addressIn(choice)} (${choice.adapter})`]),
      addressIn(chosen),
    );
    onLink?.(chosen.link);
  }

  show(readForTab("invite")?.address);
  const chooser =
    choices.length > 0 && h("div", { class: "address-choice" }, field(t("invite.address"), list));
  return { qr, link, chooser, localOnly: invite.local_only && localOnlyNote() };
}

const localOnlyNote = () =>
  h(
    "p",
    { class: "note local-only" },
    t("invite.localOnly"),
    " ",
    h("code", {}, "tilefold serve --host 0.0.0.0"),
  );

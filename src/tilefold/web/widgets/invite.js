// A link for another device: its QR code, a box to copy it from, and why it may not open there.

import { t } from "../services/messages.js";
import { copyField } from "./copy.js";
import { h } from "./dom.js";

/** @typedef {{link: string, qr: string, local_only: boolean}} Invite as server/invites.py gives it */

/** @param {Invite} invite */
export const qrCode = ({ qr }) => h("img", { class: "qr", src: qr, alt: t("invite.qr") });

/** @param {Invite} invite @param {import("./status.js").Status} status says that it was copied */
export const inviteField = ({ link }, status) =>
  copyField(t("link"), status, h("input", { id: "invite", value: link }));

/** Nothing, if other devices can reach the server. @param {Invite} invite */
export const localOnlyNote = ({ local_only }) =>
  local_only &&
  h(
    "p",
    { class: "note local-only" },
    t("invite.localOnly"),
    " ",
    h("code", {}, "tilefold serve --host 0.0.0.0"),
  );

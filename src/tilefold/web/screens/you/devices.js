// The devices that are signed in, and the one-time link that adds another.

import { dateAndTime } from "../../services/dates.js";
import { t } from "../../services/messages.js";
import { button, buttonRow } from "../../widgets/buttons.js";
import { fill, h, setShown, setText } from "../../widgets/dom.js";
import { inviteParts } from "../../widgets/invite.js";
import { keptRows } from "../../widgets/kept-rows.js";
import { card, note } from "../../widgets/layout.js";
import { askQuestion } from "../../widgets/question.js";
import { Status } from "../../widgets/status.js";

/** @import {Device} from "../../services/devices.js" */

/** @param {import("./account.js").Account} account @param {() => unknown} reload @param {AbortSignal} signal */
export function devicesCard(account, reload, signal) {
  const drawn = { invite: account.invite, linkState: account.linkState };
  const status = new Status();
  const list = h("ol", { id: "devices" });
  const link = h("div", { class: "slot" });
  const offer = status.button(t("link.offer"), makeLink, { icon: "link" });
  const withdraw = status.button(t("link.withdraw"), withdrawLink, { hidden: "" });

  /** @param {Device} device */
  function rowOf(device) {
    const [name, seen] = [h("b"), h("span", { class: "note" })];
    const signOut = !device.you && button(t("device.signOut"), () => askToSignOut(device));
    const element = h("li", {}, h("div", { class: "profile" }, name, seen), signOut);
    /** @param {Device} now */
    function show({ label, you, seen: at }) {
      setText(name, label || t("device.unnamed"));
      setText(seen, you ? t("device.this") : t("device.seen", { when: dateAndTime(1000 * at) }));
    }
    return { element, show };
  }
  const showRows = keptRows(list, (/** @type {Device} */ { id }) => id, rowOf);

  /** @param {Device} device */
  async function askToSignOut({ id, label }) {
    const title = t("device.signOutSure", { name: label || t("device.unnamed") });
    const words = { title, text: t("device.signOutHelp"), yes: t("device.signOut") };
    if (!(await askQuestion(words, signal))) return;
    status.run(async () => {
      await account.signOut(id).finally(reload);
      return t("device.signedOut");
    });
  }

  async function makeLink() {
    await account.makeLink();
    reload();
  }

  async function withdrawLink() {
    const isWithdrawn = await account.withdrawLink();
    reload();
    return isWithdrawn && t("link.withdrawn");
  }

  /** @param {any} invite */
  function showInvite(invite) {
    if (!invite) return fill(link);
    const warning = t("link.warning", { minutes: invite.seconds / 60 });
    const { qr, chooser, link: box, localOnly } = inviteParts(invite, status);
    fill(link, qr, chooser, h("p", { class: "caution" }, warning), box, localOnly);
  }

  function show() {
    const { online, invite, linkState } = account;
    const devices = [...(online?.devices ?? [])];
    // In an order that does not change under a finger.
    showRows(devices.sort((a, b) => Number(b.you) - Number(a.you) || a.id.localeCompare(b.id)));
    setShown(list, devices.length);
    setShown(offer, !invite);
    setShown(withdraw, linkState === "open");
    if (invite !== drawn.invite) showInvite(invite);
    if (linkState !== drawn.linkState)
      status.say(linkState && !invite ? t(`link.${linkState}`) : "");
    Object.assign(drawn, { invite, linkState });
  }

  const element = card(
    h("h2", {}, t("devices")),
    list,
    note(t("link.help")),
    link,
    status.element,
    buttonRow(offer, withdraw),
  );
  return Object.assign(element, { show });
}

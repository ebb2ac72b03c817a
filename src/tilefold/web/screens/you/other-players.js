// Asks whether a player from an earlier release's backup or storage is this person too.

import { dateAndTime } from "../../services/dates.js";
import { sentences, t } from "../../services/messages.js";
import { button, buttonRow, PRIMARY } from "../../widgets/buttons.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { keptRows } from "../../widgets/kept-rows.js";
import { card, note } from "../../widgets/layout.js";
import { askQuestion } from "../../widgets/question.js";
import { Status } from "../../widgets/status.js";

/** @import {OtherPlayer} from "../../services/other-players.js" */

/** @param {import("../../services/player.js").Profile} profile */
export const profileLabel = ({ nickname, games, banned }) =>
  h(
    "div",
    { class: "profile" },
    h("b", {}, nickname ? h("bdi", {}, nickname) : t("signIn.nameless")),
    (banned || games > 0) &&
      note(banned ? t("signIn.banned") : t("signIn.games", { count: games })),
  );

/** @param {import("./account.js").Account} account @param {() => unknown} reload @param {AbortSignal} signal */
export function otherPlayersCard(account, reload, signal) {
  const status = new Status();
  const list = h("ol");
  const others = card(h("h2", {}, t("other.title")), note(t("other.help")), list);
  const when = note();
  const open = status.button(t("setAside.open"), () => account.openSetAside());
  const setAside = card(when, buttonRow(open));

  /** @param {OtherPlayer} other */
  async function merge({ token, banned }) {
    const hasBan = banned || Boolean(account.online?.banned);
    const text = sentences(t("other.mergeHelp"), hasBan && t("signIn.banJoins"));
    if (!(await askQuestion({ title: t("other.mergeSure"), text, yes: t("other.yes") }, signal)))
      return;
    status.run(async () => {
      await account.merge(token).finally(reload);
      return t("other.merged");
    });
  }

  /** @param {OtherPlayer} other */
  async function forget({ token }) {
    const words = { title: t("other.forgetSure"), text: t("other.forgetHelp") };
    if (!(await askQuestion({ ...words, yes: t("other.forget") }, signal))) return;
    account.forget(token);
    reload();
  }

  /** @param {OtherPlayer} other */
  function rowOf(other) {
    const yes = button(t("other.yes"), () => merge(other), PRIMARY);
    const no = button(t("other.no"), () => forget(other));
    return { element: h("li", {}, profileLabel(other), buttonRow(yes, no)), show() {} };
  }
  const showRows = keptRows(list, (/** @type {OtherPlayer} */ it) => JSON.stringify(it), rowOf);

  function show() {
    const { online } = account;
    showRows(online?.others ?? []);
    setShown(others, online?.others.length);
    setShown(setAside, online?.setAside);
    if (online?.setAside) setText(when, t("setAside", { when: dateAndTime(online.setAside.at) }));
  }

  return Object.assign(h("div", { class: "questions" }, others, setAside, status.element), {
    show,
  });
}

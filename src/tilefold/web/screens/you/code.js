// The lasting sign-in code. The server keeps only its hash, so it is shown once.

import { sentences, t } from "../../services/messages.js";
import { buttonRow } from "../../widgets/buttons.js";
import { copyField } from "../../widgets/copy.js";
import { fill, h, setShown, setText } from "../../widgets/dom.js";
import { card, note } from "../../widgets/layout.js";
import { askQuestion } from "../../widgets/question.js";
import { Status } from "../../widgets/status.js";

/** Password managers file a secret under a user name. @param {string} value */
export const userNameField = (value) =>
  h("input", { name: "username", autocomplete: "username", value, hidden: "" });

/** A password manager offers to save when a form with a new password is sent, and then goes.
 * @param {string} id @param {string} password @param {Status} status */
function savingForm(id, password, status) {
  const secret = { type: "password", name: "password", autocomplete: "new-password" };
  const form = h(
    "form",
    {},
    userNameField(id),
    h("input", { ...secret, value: password, hidden: "" }),
    buttonRow(h("button", {}, t("code.save"))),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    const { PasswordCredential } = Object(window);
    if (PasswordCredential)
      navigator.credentials.store(new PasswordCredential({ id, password })).catch(() => {});
    setShown(form, false);
    status.say(t("code.offered"));
  };
  return form;
}

/** @param {import("./account.js").Account} account @param {() => unknown} reload @param {AbortSignal} signal */
export function codeCard(account, reload, signal) {
  const status = new Status();
  const help = note();
  const slot = h("div", { class: "slot" });
  const make = status.button(t("code.make"), makeCode, { icon: "lock" });
  let drawn = account.newCode;

  async function makeCode() {
    const words = { title: t("code.replaceSure"), text: t("code.replaceHelp") };
    await account.makeCode(() => {
      status.say();
      return askQuestion({ ...words, yes: t("code.replace") }, signal);
    });
    reload();
  }

  function show() {
    const { online, newCode } = account;
    const exists = Boolean(online?.has_code && !newCode);
    const purpose = account.copy.off ? t("code.withoutGames") : !exists && t("code.help");
    setText(help, sentences(exists && t("code.exists"), purpose));
    make.classList.toggle("primary", !online?.has_code && !newCode);
    if (newCode === drawn) return;
    drawn = newCode;
    if (!newCode) return fill(slot);
    const { code, qr, local_only } = newCode;
    fill(
      slot,
      copyField(t("code"), status, h("input", { id: "sign-in-code", value: code })),
      h("p", { class: "caution" }, t("code.warning")),
      !local_only && h("img", { class: "qr", src: qr, alt: t("invite.qr") }),
      savingForm(online?.nickname ?? online?.player ?? "", code, status),
    );
  }

  const element = card(h("h2", {}, t("code.title")), help, slot, status.element, buttonRow(make));
  return Object.assign(element, { show });
}

const HAND_OVER_WORDS = {
  someoneElse: {
    title: "someoneElse.sure",
    help: "someoneElse.help",
    withNewCode: "someoneElse.newCode",
    yes: "someoneElse.yes",
  },
  setAside: {
    title: "setAside.sure",
    help: "setAside.help",
    withNewCode: "setAside.newCode",
    yes: "setAside.yes",
  },
};

/**
 * The code has no Copy button, since the next player could paste it.
 * @param {"someoneElse" | "setAside"} topic whether the player who leaves is asked, or the next one
 * @param {Status} status @param {AbortSignal} signal
 * @returns {import("../../services/hand-over.js").ConfirmHandOver}
 */
export const askToHandOver =
  (topic, status, signal) =>
  async ({ hasCode, newCode }) => {
    if (topic === "setAside" && !newCode) return true;
    const { title, help, withNewCode, yes } = HAND_OVER_WORDS[topic];
    const text = sentences(
      t(help),
      hasCode && t("someoneElse.withCode"),
      newCode && t(withNewCode),
    );
    const detail = newCode ? h("p", { id: "hand-over-code", translate: "no" }, newCode) : null;
    status.say();
    const isAgreed = await askQuestion({ title: t(title), text, detail, yes: t(yes) }, signal);
    if (isAgreed) status.busy(t("working"));
    return isAgreed;
  };

// The lasting sign-in code. The server keeps only its hash, so it is shown once.

import { t } from "../../services/messages.js";
import { askAsPlayer } from "../../services/player.js";
import { buttonRow } from "../../widgets/buttons.js";
import { copyField } from "../../widgets/copy.js";
import { fill, h, setShown, setText } from "../../widgets/dom.js";
import { card, note } from "../../widgets/layout.js";
import { askQuestion } from "../../widgets/question.js";
import { Status } from "../../widgets/status.js";

/** Password managers file a secret under a user name. @param {string} value */
export const userNameField = (value) =>
  h("input", { name: "username", autocomplete: "username", value, hidden: "" });

/** @param {() => unknown} reload asks the server again @param {AbortSignal} signal */
export function codeCard(reload, signal) {
  let userName = "";
  const status = new Status();
  const help = note(t("code.help"));
  const shown = h("div", { class: "slot" });
  const make = status.button(t("code.make"), makeCode, { icon: "lock", class: "primary" });

  async function makeCode() {
    // Asked now, since another device may have made one.
    const { has_code, player } = await askAsPlayer("GET", "devices");
    status.say();
    const words = {
      title: t("code.replaceSure"),
      text: t("code.replaceHelp"),
      yes: t("code.replace"),
    };
    if (has_code && !(await askQuestion(words, signal))) return;
    const { code, qr, local_only } = await askAsPlayer("POST", "sign-in-code");
    const field = copyField(t("code"), status, h("input", { id: "sign-in-code", value: code }));
    fill(
      shown,
      field,
      h("p", { class: "caution" }, t("code.warning")),
      !local_only && h("img", { class: "qr", src: qr, alt: t("invite.qr") }),
      savingForm(userName || player, code),
    );
    reload();
  }

  /** A password manager offers to save when a form with a new password is sent, and then goes.
   * @param {string} id @param {string} password */
  function savingForm(id, password) {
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

  /** @param {import("../../services/player.js").Account} account @param {string | null} nickname */
  function show({ has_code, player }, nickname) {
    userName = nickname ?? player;
    setText(help, t(has_code && !shown.firstChild ? "code.exists" : "code.help"));
    make.classList.toggle("primary", !has_code);
    if (!has_code) fill(shown);
  }

  const element = card(h("h2", {}, t("code.title")), help, shown, status.element, buttonRow(make));
  return Object.assign(element, { show });
}

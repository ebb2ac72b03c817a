// The box for a sign-in code, and the question of whose the games on this device are.

import { sentences, t } from "../../services/messages.js";
import { redirect } from "../../services/navigation.js";
import { hasServer } from "../../services/site.js";
import { button, buttonRow, PRIMARY } from "../../widgets/buttons.js";
import { fieldForm, toggle } from "../../widgets/controls.js";
import { fill, h, setShown } from "../../widgets/dom.js";
import { card, column, heading, note } from "../../widgets/layout.js";
import { notify } from "../../widgets/notices.js";
import { Status } from "../../widgets/status.js";
import { askToHandOver, userNameField } from "./code.js";
import { profileLabel } from "./other-players.js";

/** @import {Offer, SignIn} from "./sign-in.js" */

/** @param {SignIn} signIn @param {{code: string, link: string | null}} given by the address @param {AbortSignal} signal */
export function signInView(signIn, { code, link }, signal) {
  const status = new Status();
  const confirm = askToHandOver("setAside", status, signal);
  /** @param {Promise<boolean>} work */
  const report = async (work) => (await work) || t("signIn.already");
  const input = h("input", {
    id: "code",
    name: "password",
    type: "password",
    autocomplete: "current-password",
    autocapitalize: "characters",
    spellcheck: "false",
    required: true,
    maxlength: 2000,
    value: code,
  });
  const form = fieldForm(t("signIn.code"), input, t("you.signIn"), () =>
    status.run(() => report(signIn.useTyped(input.value, confirm))),
  );
  form.prepend(userNameField(""));
  const reveal = toggle(t("signIn.reveal"), (on) =>
    input.setAttribute("type", on ? "text" : "password"),
  );
  const help = note(sentences(t("signIn.help"), hasServer && t("signIn.linkHelp")));
  const typing = h("div", { class: "stack" }, form, reveal, help);
  const question = h("div", { class: "slot" });

  /** @param {Offer} offer */
  const questionAbout = ({ profile, isInUse, hasOtherWaysIn, hasBan }) => [
    h("h2", {}, t("signIn.as")),
    profileLabel(profile),
    h("p", { class: "caution" }, t("signIn.warning")),
    isInUse && h("h2", {}, t("signIn.yours")),
    isInUse && note(sentences(t("signIn.yoursHelp"), hasOtherWaysIn && t("signIn.othersEnd"))),
    isInUse && hasBan && h("p", { class: "caution" }, t("signIn.banJoins")),
    buttonRow(
      status.button(t(isInUse ? "signIn.mine" : "you.signIn"), () => signIn.accept(null), PRIMARY),
      isInUse && status.button(t("signIn.notMine"), () => signIn.accept(confirm)),
      button(t("cancel"), () => redirect("#/you")),
    ),
  ];

  function show() {
    setShown(typing, !signIn.offer);
    fill(question, ...(signIn.offer ? questionAbout(signIn.offer) : []));
  }

  function leave() {
    notify(t("signIn.done"));
    redirect("#/you");
  }

  signIn.listeners.add((change) => (change === "done" ? leave() : show()), signal);
  setShown(typing, link === null);
  if (link !== null) status.run(() => report(signIn.useLink(link)), t("loading"));
  return column("you", heading(t("you.signIn"), "#/you"), card(typing, question, status.element));
}

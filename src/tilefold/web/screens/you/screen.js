// The player: where their games are kept, their name, their devices, and the ways to leave.

import { deleteEverything } from "../../services/account.js";
import { handOver, ownAccount } from "../../services/hand-over.js";
import { sentences, t } from "../../services/messages.js";
import { addressOf, currentAddress, redirect } from "../../services/navigation.js";
import { askAsPlayer, identityListeners, saveName } from "../../services/player.js";
import { hasServer } from "../../services/site.js";
import { button, buttonRow, linkButton, QUIET } from "../../widgets/buttons.js";
import { fieldForm } from "../../widgets/controls.js";
import { h, setShown } from "../../widgets/dom.js";
import { keepCurrent } from "../../widgets/keep-current.js";
import { card, column, heading, note } from "../../widgets/layout.js";
import { nameField } from "../../widgets/name-field.js";
import { askQuestion } from "../../widgets/question.js";
import { Status } from "../../widgets/status.js";
import { codeCard } from "./code.js";
import { devicesCard } from "./devices.js";
import { gamesCard } from "./games.js";
import { signInCards } from "./sign-in.js";

/** @import {Session} from "../../services/session.js" */

const SECONDS = 3;

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export function mount(root, { session, parts: [place], query }, signal) {
  if (place === "compete/identity") {
    const link = query.get("code");
    return redirect(link === null ? "#/you" : addressOf("/you/sign-in", { link }));
  }
  if (place === "you/sign-in") {
    const cards = signInCards(query, session, signal);
    return root.append(column("you", heading(t("you.signIn"), "#/you"), ...cards));
  }
  const games = gamesCard(session, signal);
  const online = hasServer ? onlineCards(signal) : null;
  const refresh = () => Promise.all([games.show(), online?.reload()]);
  identityListeners.add(() => redirect(currentAddress()), signal);
  root.append(
    column(
      "you",
      heading(t("you"), "#/settings", linkButton(t("you.signIn"), "#/you/sign-in")),
      games,
      ...(online?.elements ?? []),
      leavingCard(session, refresh, signal),
    ),
  );
}

/** @param {AbortSignal} signal */
function onlineCards(signal) {
  const ask = () => Promise.all(["player", "devices"].map((route) => askAsPlayer("GET", route)));
  const server = keepCurrent({ ask, show, seconds: SECONDS }, signal);
  const banned = h("p", { class: "caution", hidden: "" }, t("server.banned"));
  const name = nameField();
  const naming = new Status();
  const form = fieldForm(t("identity.name"), name, t("identity.save"), () => naming.run(rename));
  const code = codeCard(server.reload, signal);
  const devices = devicesCard(server.reload, signal);

  /** @param {any[]} answers */
  function show([profile, account]) {
    name.show(profile.nickname ?? "");
    setShown(banned, profile.banned);
    code.show(account, profile.nickname);
    devices.show(account.devices, profile.transfer);
  }

  async function rename() {
    const typed = name.value;
    const saved = await saveName(typed);
    if (name.value === typed) name.value = saved;
    name.show(saved);
    naming.say(t("you.saved", { name: saved }));
    server.reload();
  }

  name.oninput = () => naming.clear();
  server.reload();
  const nameCard = card(form, note(t("you.nameHelp")), naming.element);
  return { elements: [server.element, banned, code, devices, nameCard], reload: server.reload };
}

/** @param {Session} session @param {() => unknown} refresh @param {AbortSignal} signal */
function leavingCard(session, refresh, signal) {
  const status = new Status();

  async function leave() {
    const hasCode = (await ownAccount())?.has_code;
    const text = sentences(
      t("someoneElse.help"),
      t(hasCode ? "someoneElse.withCode" : "someoneElse.withoutCode"),
      hasServer && !hasCode && t("someoneElse.advice"),
    );
    status.say();
    if (
      await askQuestion({ title: t("someoneElse.sure"), text, yes: t("someoneElse.yes") }, signal)
    ) {
      status.busy(t("working"));
      await handOver(session);
    }
  }

  async function remove() {
    const words = { title: t("you.deleteSure"), text: t("you.deleteHelp"), yes: t("delete") };
    if (!(await askQuestion(words, signal))) return;
    await status.run(async () => {
      await deleteEverything(session).finally(refresh);
      return t("you.deleted");
    });
    status.element.scrollIntoView({ block: "nearest" });
  }

  return h(
    "div",
    { class: "stack" },
    buttonRow(
      status.button(t("someoneElse"), leave, { icon: "people" }),
      hasServer && button(t("you.delete"), remove, { ...QUIET, icon: "bin" }),
    ),
    status.element,
  );
}

// The You screen's cards, put together.

import { t } from "../../services/messages.js";
import { hasServer } from "../../services/site.js";
import { button, buttonRow, linkButton, QUIET } from "../../widgets/buttons.js";
import { fieldForm } from "../../widgets/controls.js";
import { h, setShown } from "../../widgets/dom.js";
import { keepCurrent } from "../../widgets/keep-current.js";
import { card, column, heading, note } from "../../widgets/layout.js";
import { nameField } from "../../widgets/name-field.js";
import { askQuestion } from "../../widgets/question.js";
import { Status } from "../../widgets/status.js";
import { askToHandOver, codeCard } from "./code.js";
import { devicesCard } from "./devices.js";
import { gamesCard } from "./games.js";
import { otherPlayersCard } from "./other-players.js";

/** @import {Account} from "./account.js" */
/** @typedef {() => unknown} Reload asks the server again, and drops older answers */

const SECONDS = 3;

/** @param {Account} account @param {AbortSignal} signal */
export function accountView(account, signal) {
  const server = hasServer
    ? keepCurrent(
        { ask: () => account.ask(), show: (answer) => account.update(answer), seconds: SECONDS },
        signal,
      )
    : null;
  const reload = () => server?.reload();
  const banned = h("p", { class: "caution", hidden: "" }, t("server.banned"));
  const others = otherPlayersCard(account, reload, signal);
  const games = gamesCard(account, signal);
  const online = (server ? [codeCard, devicesCard, nameCard] : []).map((build) =>
    build(account, reload, signal),
  );

  function show() {
    setShown(banned, account.online?.banned);
    for (const part of [others, games, ...online]) part.show();
  }

  account.listeners.add(show, signal);
  show();
  reload();
  return column(
    "you",
    heading(t("you"), "#/settings", linkButton(t("you.signIn"), "#/you/sign-in")),
    others,
    games,
    server?.element,
    banned,
    ...online,
    leavingButtons(account, reload, signal),
  );
}

/** @param {Account} account @param {Reload} reload */
function nameCard(account, reload) {
  const name = nameField();
  const status = new Status();
  const form = fieldForm(t("identity.name"), name, t("identity.save"), () => status.run(rename));

  async function rename() {
    const typed = name.value;
    const saved = await account.rename(typed);
    if (name.value === typed) name.value = saved;
    status.say(t("you.saved", { name: saved }));
    reload();
  }

  name.oninput = () => status.clear();
  const show = () => name.show(account.online?.nickname ?? "");
  return Object.assign(card(form, note(t("you.nameHelp")), status.element), { show });
}

/** @param {Account} account @param {Reload} reload @param {AbortSignal} signal */
function leavingButtons(account, reload, signal) {
  const status = new Status();
  const leave = () => account.handOver(askToHandOver("someoneElse", status, signal));

  async function remove() {
    const words = { title: t("you.deleteSure"), text: t("you.deleteHelp"), yes: t("delete") };
    if (!(await askQuestion(words, signal))) return;
    await status.run(async () => {
      await account.deleteEverything().finally(reload);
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

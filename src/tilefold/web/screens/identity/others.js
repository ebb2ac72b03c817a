// Identities that a backup or a link has brought or displaced.

import { t } from "../../services/messages.js";
import { askAs, forget, otherTokens, switchTo } from "../../services/player.js";
import { button, buttonRow } from "../../widgets/buttons.js";
import { fill, h } from "../../widgets/dom.js";
import { card, note } from "../../widgets/layout.js";
import { notify } from "../../widgets/notices.js";
import { askQuestion } from "../../widgets/question.js";
import { Status } from "../../widgets/status.js";
import { profileLabel } from "./profile.js";

/** @param {string} token @param {AbortSignal} signal */
export async function askToForget(token, signal) {
  const words = {
    title: t("identity.forgetSure"),
    text: t("identity.forgetHelp"),
    yes: t("identity.forget"),
  };
  if (!(await askQuestion(words, signal))) return;
  forget(token);
  notify(t("identity.forgotten"));
}

/** @param {AbortSignal} signal */
export function othersCard(signal) {
  const tokens = otherTokens();
  if (!tokens.length) return null;
  const status = new Status();
  const list = h("ol");

  /** @param {string} token */
  async function rowOf(token) {
    const use = async () => {
      await switchTo(token);
      notify(t("identity.switched"));
    };
    return h(
      "li",
      {},
      profileLabel(await askAs(token, "GET", "player")),
      buttonRow(
        button(t("identity.forget"), () => askToForget(token, signal)),
        status.button(t("identity.switch"), use),
      ),
    );
  }

  status.run(async () => fill(list, ...(await Promise.all(tokens.map(rowOf)))), t("loading"));
  return card(
    h("h2", {}, t("identity.others")),
    note(t("identity.othersHelp")),
    list,
    status.element,
  );
}

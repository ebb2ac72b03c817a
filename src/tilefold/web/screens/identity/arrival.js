// What a link from another device opens. Looking at it changes nothing and does not use it up.

import { Refusal } from "../../core/refusal.js";
import { t } from "../../services/messages.js";
import { redirect } from "../../services/navigation.js";
import { askAsPlayer, switchTo } from "../../services/player.js";
import { button, buttonRow, PRIMARY } from "../../widgets/buttons.js";
import { fill, h } from "../../widgets/dom.js";
import { card, note } from "../../widgets/layout.js";
import { notify } from "../../widgets/notices.js";
import { Status } from "../../widgets/status.js";
import { profileLabel } from "./profile.js";

/** @param {string} code @param {AbortSignal} signal */
export function arrivalCard(code, signal) {
  const status = new Status();
  const offer = h("div", { class: "slot" });
  const leave = () => signal.aborted || redirect("#/compete/identity");
  const cancel = button(t("cancel"), leave);
  const actions = buttonRow(cancel);

  /** @param {string} step */
  const ask = (step) =>
    askAsPlayer("POST", `transfers/${step}`, { code }).catch((error) => {
      const isDead = ["server.unknown", "server.refused"].includes(error.key);
      if (!isDead) throw error;
      fill(offer);
      fill(actions, cancel);
      throw new Refusal("identity.deadLink");
    });

  async function preview() {
    const [theirs, ours] = await Promise.all([ask("preview"), askAsPlayer("GET", "player")]);
    if (theirs.you) return fill(offer, profileLabel(theirs), note(t("identity.ownLink")));
    fill(
      offer,
      h("h2", {}, t("identity.arrive")),
      profileLabel(theirs),
      note(t("identity.arriveHelp")),
      Boolean(ours.nickname || ours.games) && h("p", { class: "caution" }, t("identity.oursKept")),
    );
    actions.append(status.button(t("identity.accept"), accept, PRIMARY));
  }

  async function accept() {
    await switchTo((await ask("claim")).token);
    notify(t("identity.switched"));
    leave();
  }

  status.run(preview, t("loading"));
  return card(offer, status.element, actions);
}

// Who the player is online: their name, their other devices, and the ways to leave.

import { Refusal } from "../../core/refusal.js";
import { t } from "../../services/messages.js";
import { currentAddress, redirect } from "../../services/navigation.js";
import { askAsPlayer, identityListeners, player, saveName } from "../../services/player.js";
import { hasServer } from "../../services/site.js";
import { button, buttonRow, QUIET } from "../../widgets/buttons.js";
import { fieldForm } from "../../widgets/controls.js";
import { h, setShown } from "../../widgets/dom.js";
import { keepCurrent } from "../../widgets/keep-current.js";
import { card, column, heading, note } from "../../widgets/layout.js";
import { nameField } from "../../widgets/name-field.js";
import { removeEntriesButton } from "../../widgets/remove-entries.js";
import { Status } from "../../widgets/status.js";
import { arrivalCard } from "./arrival.js";
import { deviceCard } from "./device.js";
import { askToForget, othersCard } from "./others.js";

/** @typedef {import("../../services/player.js").Profile & {transfer: "open" | "used" | null}} OwnProfile */

const SECONDS = 3;

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export function mount(root, { query }, signal) {
  if (!hasServer) throw new Refusal("server.none");
  const code = query.get("code");
  const parts = code === null ? ownCards(signal) : [arrivalCard(code, signal)];
  root.append(column("identity", heading(t("identity"), "#/compete"), ...parts));
}

/** @param {AbortSignal} signal */
function ownCards(signal) {
  const { token } = player();
  const profile = keepCurrent(
    { ask: () => askAsPlayer("GET", "player"), show, seconds: SECONDS },
    signal,
  );
  const banned = h("p", { class: "caution", hidden: "" }, t("server.banned"));
  const name = nameField();
  const naming = new Status();
  const form = fieldForm(t("identity.name"), name, t("identity.save"), () => naming.run(rename));
  const device = deviceCard(profile.reload);
  const leaving = new Status();
  const remove = removeEntriesButton(leaving, profile.reload, signal);
  const forget = button(t("identity.forgetHere"), () => askToForget(token, signal), {
    ...QUIET,
    hidden: "",
  });

  /** @param {OwnProfile} found */
  function show(found) {
    name.show(found.nickname ?? "");
    setShown(banned, found.banned);
    device.show(found.transfer);
    for (const control of [remove, forget]) setShown(control, found.nickname || found.games);
  }

  async function rename() {
    const typed = name.value;
    const saved = await saveName(typed);
    if (name.value === typed) name.value = saved;
    name.show(saved);
    naming.say(t("identity.saved"), " ", h("bdi", {}, saved));
    profile.reload();
  }

  name.oninput = () => naming.clear();

  identityListeners.add(() => redirect(currentAddress()), signal);
  profile.reload();
  return [
    profile.element,
    banned,
    card(form, note(t("identity.nameHelp")), naming.element),
    othersCard(signal),
    device,
    buttonRow(forget, remove),
    leaving.element,
  ];
}

// The wait for someone to race.

import { t } from "../../services/messages.js";
import { redirect } from "../../services/navigation.js";
import { findRaceWithAnyone } from "../../services/pairing.js";
import { column, heading } from "../../widgets/layout.js";
import { lookingCard } from "../../widgets/looking-card.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} _params @param {AbortSignal} signal */
export function mount(root, _params, signal) {
  root.append(column("anyone", heading(t("compete.race"), "#/compete"), lookingCard()));
  findRaceWithAnyone(signal).then((address) => signal.aborted || redirect(address));
}

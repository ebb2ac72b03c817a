// The player: where their games are kept, their name and their devices.

import { currentAddress, redirect } from "../../services/navigation.js";
import { identityListeners } from "../../services/player.js";
import { Account } from "./account.js";
import { accountView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export function mount(root, { session }, signal) {
  identityListeners.add(() => redirect(currentAddress()), signal);
  root.append(accountView(new Account(session, signal), signal));
}

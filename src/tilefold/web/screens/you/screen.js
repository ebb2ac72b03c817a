// The player: where their games are kept, their name, their devices, and signing in.

import { addressOf, currentAddress, redirect, rememberAddress } from "../../services/navigation.js";
import { identityListeners } from "../../services/player.js";
import { Account } from "./account.js";
import { SignIn } from "./sign-in.js";
import { signInView } from "./sign-in-view.js";
import { accountView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export function mount(root, { session, parts: [place], query }, signal) {
  if (place === "compete/identity") {
    const link = query.get("code");
    return redirect(link === null ? "#/you" : addressOf("/you/sign-in", { link }));
  }
  if (place === "you/sign-in") {
    // A lasting code does not stay in the address bar, or in the history of a shared computer.
    if (query.has("code")) rememberAddress("#/you/sign-in");
    const given = { code: query.get("code") ?? "", link: query.get("link") };
    return root.append(signInView(new SignIn(session), given, signal));
  }
  identityListeners.add(() => redirect(currentAddress()), signal);
  root.append(accountView(new Account(session, signal), signal));
}

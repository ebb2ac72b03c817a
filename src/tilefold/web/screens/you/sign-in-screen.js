// Signing in with a code or a link.

import { rememberAddress } from "../../services/navigation.js";
import { SignIn } from "./sign-in.js";
import { signInView } from "./sign-in-view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export function mount(root, { session, query }, signal) {
  // A lasting code does not stay in the address bar, or in the history of a shared computer.
  if (query.has("code")) rememberAddress("#/you/sign-in");
  const given = { code: query.get("code") ?? "", link: query.get("link") };
  root.append(signInView(new SignIn(session), given, signal));
}

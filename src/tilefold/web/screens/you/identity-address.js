// `#/compete/identity` is another address of You, and with a code, of signing in.

import { addressOf, redirect } from "../../services/navigation.js";

/** @param {HTMLElement} _ @param {import("../../services/navigation.js").Params} params */
export function mount(_, { query }) {
  const link = query.get("code");
  redirect(link === null ? "#/you" : addressOf("/you/sign-in", { link }));
}

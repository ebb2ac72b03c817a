// Opens an online race on the terms in the address, and goes to its invitation.

import { redirect } from "../../services/navigation.js";
import { askAsPlayer } from "../../services/player.js";
import { termsFrom, termsToSend } from "../../services/race-terms.js";

/** @param {HTMLElement} _root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(_root, { query }, signal) {
  const { id } = await askAsPlayer("POST", "matches", termsToSend(termsFrom(query)));
  if (!signal.aborted) redirect(`#/match/${id}`);
}

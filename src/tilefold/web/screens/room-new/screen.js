// Opens a room on the terms in the address, and goes to it.

import { redirect } from "../../services/navigation.js";
import { askAsPlayer } from "../../services/player.js";
import { termsFrom, termsToSend } from "../../services/race-terms.js";

/** @param {HTMLElement} _root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(_root, { query }, signal) {
  const room = { ...termsToSend(termsFrom(query)), title: query.get("title") ?? "" };
  const { id } = await askAsPlayer("POST", "rooms", room);
  if (!signal.aborted) redirect(`#/room/${id}`);
}

// For a room's host: each member's rounds over a term, with the way to each game and its review.

import { loadResults } from "./results.js";
import { resultsView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { parts: [room], query }, signal) {
  const results = await loadResults(room, Number.parseInt(query.get("term") ?? "", 10));
  if (!signal.aborted) root.append(resultsView(results));
}

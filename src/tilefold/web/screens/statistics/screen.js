// How the player does under each set of rules.

import { Statistics } from "./statistics.js";
import { statisticsView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { session, query }, signal) {
  const statistics = new Statistics(query.get("rules") ?? "", query.has("everything"));
  const view = statisticsView(statistics, signal);
  root.append(view);
  session.listeners.add(view.refresh, signal);
  await view.refresh();
}

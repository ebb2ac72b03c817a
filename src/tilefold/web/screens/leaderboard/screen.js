// The daily challenge or ranked games: the way in, and leaderboards that update by themselves.

import { Refusal } from "../../core/refusal.js";
import { currentAddress, redirect } from "../../services/navigation.js";
import { identityListeners } from "../../services/player.js";
import { hasServer } from "../../services/site.js";
import { Rankings } from "./rankings.js";
import { rankingsView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export function mount(root, { parts: [kind], query }, signal) {
  if (!hasServer) throw new Refusal("server.none");
  const rankings = new Rankings(kind, query.get("size"), query.get("period"));
  identityListeners.add(() => redirect(currentAddress()), signal);
  root.append(rankingsView(rankings, signal));
  rankings.choose({});
  rankings.chooseSizeInPlay();
}

// Every game played in this browser.

import { collectAllGames } from "../../services/rooms.js";
import { GameList } from "./game-list.js";
import { gamesView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { session, query }, signal) {
  const view = gamesView(new GameList(session, Number(query.get("shown")) || 0), signal);
  root.append(view);
  await view.refresh();
  // Rounds that ended while the player was away. Offline, they come at the next visit.
  collectAllGames().catch(() => {});
}

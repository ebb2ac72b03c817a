// The ways to play against others, and the games that wait for the player.

import { UnfinishedGames } from "./unfinished.js";
import { competeView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} _params @param {AbortSignal} signal */
export function mount(root, _params, signal) {
  const games = new UnfinishedGames();
  root.append(competeView(games, signal));
  games.askServer();
}

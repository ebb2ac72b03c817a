// The ways to play, as cards. One tap plays, and each way keeps its own game and best score.

import { waysView } from "./view.js";
import { Ways } from "./ways.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export function mount(root, { session }, signal) {
  root.append(waysView(new Ways(session), signal));
}

// Choosing the opponent and the terms of a race.

import { RaceChoice } from "./choice.js";
import { setupView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export function mount(root, { query }, signal) {
  root.append(setupView(new RaceChoice(query), signal));
}

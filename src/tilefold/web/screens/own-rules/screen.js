// "Your own": the full form, for any mix of board and rules.

import { rulesFrom } from "../../services/rules-address.js";
import { RulesChoice } from "./rules-choice.js";
import { ownRulesView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export function mount(root, { session, query }, signal) {
  const choice = new RulesChoice(session, rulesFrom(query) ?? session.game.rules, signal);
  root.append(ownRulesView(choice, signal));
}

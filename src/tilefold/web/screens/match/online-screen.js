// A game that the server referees: a race, the daily challenge, or a ranked game.

import { Refusal } from "../../core/refusal.js";
import { t } from "../../services/messages.js";
import { currentAddress, go, redirect } from "../../services/navigation.js";
import { nearestRivalAddress, WAIT_FOR_A_PERSON } from "../../services/pairing.js";
import { hasServer } from "../../services/site.js";
import { notify } from "../../widgets/notices.js";
import { OnlineMatch } from "./online-match.js";
import { MatchView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export function mount(root, { parts: [id] }, signal) {
  if (!hasServer) throw new Refusal("server.none");
  const match = new OnlineMatch(id, signal);
  root.append(new MatchView(match, signal).element);

  // A person who was paired may have closed the page in that very moment.
  const giveUp = () => match.awaitsStranger && redirect(nearestRivalAddress());
  const timer = setTimeout(giveUp, WAIT_FOR_A_PERSON);

  const address = currentAddress();
  const isAway = () => currentAddress() !== address;
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    const key = isAway() && match.leave();
    if (key) notify(t(key), [t("kept.return"), () => go(address)], isAway);
  });
}

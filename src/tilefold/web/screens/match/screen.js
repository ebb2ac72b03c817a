// A match: a race on this device at #/race, or any game that the server referees at #/match/ID.

import { Refusal } from "../../core/refusal.js";
import { t } from "../../services/messages.js";
import { currentAddress, go, redirect, rememberAddress } from "../../services/navigation.js";
import { askAsPlayer } from "../../services/player.js";
import { termsFrom } from "../../services/race-terms.js";
import { hasServer } from "../../services/site.js";
import { notify } from "../../widgets/notices.js";
import { LocalMatch } from "./local-match.js";
import { OnlineMatch } from "./online-match.js";
import { againstRival, twoPeople } from "./opponents.js";
import { MatchView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { parts: [id], query }, signal) {
  const terms = termsFrom(query);
  if (query.get("rival") === "online") {
    const { size, goal, blocks } = terms.rules;
    const opened = await askAsPlayer("POST", "matches", {
      size,
      goal,
      blocks,
      seconds: terms.seconds,
    });
    return signal.aborted || redirect(`#/match/${opened.id}`);
  }
  if (id !== undefined && !hasServer) throw new Refusal("server.none");
  if (id === "") throw new Refusal("server.unknown");

  const lineup = terms.rival === "computer" ? againstRival : twoPeople;
  const match = id
    ? new OnlineMatch(id, signal)
    : new LocalMatch(lineup(terms), query.get("id"), signal);
  if (match instanceof LocalMatch) rememberAddress(match.address);
  root.append(new MatchView(match, signal).element);

  const address = currentAddress();
  signal.addEventListener("abort", () => {
    const { state } = match;
    const isAway = () => currentAddress() !== address;
    if (!isAway()) return;
    if (match instanceof OnlineMatch && match.dropRequest()) {
      return notify(t("online.notEnded"), [t("kept.return"), () => go(address)], isAway);
    }
    const left = state?.kind === "race" && !state.result;
    if (!left || !state.seats[0].here || (match instanceof LocalMatch && !match.hasMoves)) return;
    notify(
      t(!id ? "race.paused" : state.round ? "race.goesOn" : "race.invited"),
      [t("kept.return"), () => go(address)],
      isAway,
    );
  });
}

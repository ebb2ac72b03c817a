// A match: a race on this device at #/race, or any game that the server referees at #/match/ID.

import { Refusal } from "../../core/refusal.js";
import { t } from "../../services/messages.js";
import { currentAddress, go, redirect, rememberAddress } from "../../services/navigation.js";
import { askAsPlayer } from "../../services/player.js";
import { termsFrom } from "../../services/race-terms.js";
import { hasServer } from "../../services/site.js";
import { notify } from "../../widgets/notices.js";
import { findAnyone, raceNearestRival, WAIT_FOR_A_PERSON } from "./anyone.js";
import { LocalMatch } from "./local-match.js";
import { OnlineMatch } from "./online-match.js";
import { lineupFrom } from "./opponents.js";
import { MatchView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { parts: [id], query }, signal) {
  if (query.get("rival") === "anyone") return findAnyone(root, signal);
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

  const lineup = await lineupFrom(query);
  if (signal.aborted) return;
  const match = id ? new OnlineMatch(id, signal) : new LocalMatch(lineup, query.get("id"), signal);
  if (match instanceof LocalMatch) rememberAddress(match.address);
  root.append(new MatchView(match, signal).element);

  // A person who was paired may have closed the page in that very moment.
  const isStoodUp = () => match.state?.paired && !match.state.round && !match.state.result;
  const waiting = setTimeout(() => isStoodUp() && raceNearestRival(), WAIT_FOR_A_PERSON);

  const address = currentAddress();
  signal.addEventListener("abort", () => {
    clearTimeout(waiting);
    const { state } = match;
    const isAway = () => currentAddress() !== address;
    if (!isAway() || isStoodUp()) return;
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

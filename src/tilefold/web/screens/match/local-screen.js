// A race on this device: two people, or one against a rival or a recorded game.

import { t } from "../../services/messages.js";
import { currentAddress, go, rememberAddress } from "../../services/navigation.js";
import { notify } from "../../widgets/notices.js";
import { LocalMatch } from "./local-match.js";
import { lineupFrom } from "./opponents.js";
import { MatchView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { query }, signal) {
  const lineup = await lineupFrom(query);
  if (signal.aborted) return;
  const match = new LocalMatch(lineup, query.get("id"), signal);
  rememberAddress(match.address);
  root.append(new MatchView(match, signal).element);

  const address = currentAddress();
  const isAway = () => currentAddress() !== address;
  signal.addEventListener("abort", () => {
    if (isAway() && match.hasMoves && !match.state?.result)
      notify(t("race.paused"), [t("kept.return"), () => go(address)], isAway);
  });
}

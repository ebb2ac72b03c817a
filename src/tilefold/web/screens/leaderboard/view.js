// The player's own card, and under it the leaderboard.

import { number, t } from "../../services/messages.js";
import { addressOf, rememberAddress } from "../../services/navigation.js";
import { sizeText } from "../../services/rules-text.js";
import { buttonRow, linkButton, QUIET } from "../../widgets/buttons.js";
import { chips } from "../../widgets/controls.js";
import { setText } from "../../widgets/dom.js";
import { keepCurrent } from "../../widgets/keep-current.js";
import { card, column, heading, note } from "../../widgets/layout.js";
import { Status } from "../../widgets/status.js";
import { entryList, rivalList } from "./entries.js";
import { ownCard } from "./own-card.js";
import { PERIODS, SIZES } from "./rankings.js";

const LEADERBOARD_SECONDS = 3;
// The player's own games are polled less often, since only their other devices change them.
const ATTEMPTS_SECONDS = 20;

/** @param {import("./rankings.js").Leaderboard | null} leaderboard */
function placeText(leaderboard) {
  if (!leaderboard) return "";
  const { own, players } = leaderboard;
  if (own) return t("ranked.place", { rank: number(own.rank), players: number(players) });
  return players ? "" : t("ranked.empty");
}

/** @param {import("./rankings.js").Rankings} rankings @param {AbortSignal} signal */
export function rankingsView(rankings, signal) {
  const status = new Status();
  const sizes = chips(
    t("size"),
    SIZES.map((size) => [size, sizeText(size)]),
    (mode) => rankings.choose({ mode, isSizeChosen: true }),
  );
  const periods = chips(
    t("ranked.leaderboard"),
    PERIODS.map((name) => [name, t(`period.${name}`)]),
    (period) => rankings.choose({ period }),
  );
  const own = ownCard(rankings, { sizes, onPosted: reload }, signal);
  const place = note();
  const list = entryList(status);
  const rivals = rivalList();
  const attempts = keepCurrent(
    {
      ask: () => rankings.askAttempts(),
      show: (answer) => rankings.setAttempts(answer),
      seconds: ATTEMPTS_SECONDS,
    },
    signal,
  );
  const leaderboard = keepCurrent(
    {
      ask: () => rankings.askLeaderboard(),
      show: (answer) => rankings.setLeaderboard(answer),
      seconds: LEADERBOARD_SECONDS,
    },
    signal,
  );

  function reload() {
    return Promise.all([attempts.reload(), leaderboard.reload()]);
  }

  function show() {
    sizes.show(rankings.mode);
    periods.show(rankings.period);
    list.show(rankings.leaderboard ?? { top: [], own: null });
    rivals.show(rankings.leaderboard?.rivals ?? []);
    setText(place, placeText(rankings.leaderboard));
    own.show();
  }

  rankings.listeners.add((change) => {
    show();
    if (change === "leaderboard") own.noteAnswer();
    if (change === "new-day") attempts.reload();
    if (change !== "chosen") return;
    const { kind, mode, period, isSizeChosen } = rankings;
    rememberAddress(
      addressOf(`/compete/${kind}`, { size: isSizeChosen ? mode : undefined, period }),
    );
    status.clear();
    reload();
  }, signal);
  const manage = buttonRow(linkButton(t("ranked.manage"), "#/you", QUIET));
  return column(
    "leaderboard",
    heading(t(rankings.kind), "#/compete"),
    own,
    card(periods, leaderboard.element, status.element, place, list, rivals, manage),
  );
}

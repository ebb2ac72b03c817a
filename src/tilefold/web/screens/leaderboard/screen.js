// The daily challenge or ranked games: the way in, and leaderboards that update by themselves.

import { Refusal } from "../../core/refusal.js";
import { number, t } from "../../services/messages.js";
import { addressOf, currentAddress, redirect, rememberAddress } from "../../services/navigation.js";
import { askAsPlayer, identityListeners } from "../../services/player.js";
import { sizeText } from "../../services/rules-text.js";
import { hasServer } from "../../services/site.js";
import { dayHere, standingIn, unfinishedRanked } from "../../services/standing.js";
import { buttonRow, linkButton, QUIET } from "../../widgets/buttons.js";
import { chips } from "../../widgets/controls.js";
import { setText } from "../../widgets/dom.js";
import { keepCurrent } from "../../widgets/keep-current.js";
import { card, column, heading, note } from "../../widgets/layout.js";
import { Status } from "../../widgets/status.js";
import { entryList, rivalList } from "./entries.js";
import { ownCard } from "./own-card.js";

/** @import {Entry, RivalResult} from "./entries.js" */
/** @import {Standing} from "../../services/standing.js" */
/** @typedef {{top: Entry[], own: Entry | null, players: number, rivals: RivalResult[], today: string}} Leaderboard */

const SIZES = ["3x3", "4x4", "5x5"];
const PERIODS = ["day", "week", "all"];
const LEADERBOARD_SECONDS = 3;
// Only the player's other devices can change this.
const STANDING_SECONDS = 20;

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export function mount(root, { parts: [kind], query }, signal) {
  if (!hasServer) throw new Refusal("server.none");
  const daily = kind === "daily";
  const state = {
    mode: daily ? kind : (SIZES.find((size) => size === query.get("size")) ?? "4x4"),
    period: PERIODS.find((name) => name === query.get("period")) ?? "day",
    dayHere: dayHere(),
    /** The server's day that the player's own card shows; "" if it shows none. */
    standingDay: "",
    standingAsked: false,
    isSizeChosen: daily || query.has("size"),
  };

  const status = new Status();
  const sizes = chips(
    t("size"),
    SIZES.map((size) => [size, sizeText(size)]),
    (mode) => choose({ mode, isSizeChosen: true }),
  );
  const periods = chips(
    t("ranked.leaderboard"),
    PERIODS.map((name) => [name, t(`period.${name}`)]),
    (period) => choose({ period }),
  );
  const own = ownCard({ sizes: daily ? null : sizes, onPosted: reload }, signal);
  const place = note();
  const list = entryList(status);
  const rivals = rivalList();
  const standing = keepCurrent(
    { ask: () => standingIn(state.mode), show: showStanding, seconds: STANDING_SECONDS },
    signal,
  );
  const leaderboard = keepCurrent(
    { ask: askLeaderboard, show: showLeaderboard, seconds: LEADERBOARD_SECONDS },
    signal,
  );

  async function reloadStanding() {
    state.standingAsked = true;
    await standing.reload();
    state.standingAsked = false;
  }

  function reload() {
    return Promise.all([reloadStanding(), leaderboard.reload()]);
  }

  /** @param {Partial<typeof state>} changes */
  function choose(changes) {
    const { mode, period, isSizeChosen } = Object.assign(state, changes);
    rememberAddress(
      addressOf(`/compete/${kind}`, { size: isSizeChosen && !daily ? mode : undefined, period }),
    );
    sizes.show(mode);
    periods.show(period);
    status.clear();
    // Nothing of another leaderboard stays under this one's name.
    showLeaderboard(null);
    if (!changes.period) showStanding(null);
    reload();
  }

  function askLeaderboard() {
    // Nor does yesterday's stay under "Today", even while the server is away.
    if (state.dayHere !== dayHere()) {
      state.dayHere = dayHere();
      showLeaderboard(null);
      showStanding(null);
    }
    return askAsPlayer("GET", `leaderboards/${state.mode}/${state.period}`);
  }

  /** @param {Standing | null} found */
  function showStanding(found) {
    state.standingDay = found?.today ?? "";
    own.show(state.mode, found);
  }

  /** @param {Leaderboard | null} found */
  function showLeaderboard(found) {
    list.show(found ?? { top: [], own: null });
    rivals.show(found?.rivals ?? []);
    if (!found) return setText(place, "");
    own.noteAnswer();
    const ranks = found.own && { rank: number(found.own.rank), players: number(found.players) };
    setText(place, ranks ? t("ranked.place", ranks) : found.players ? "" : t("ranked.empty"));
    if (found.today === state.standingDay || state.standingAsked) return;
    showStanding(null);
    reloadStanding();
  }

  async function turnToWaitingGame() {
    // The leaderboard tells of any trouble with the server.
    const sizes = (await unfinishedRanked().catch(() => [])).map(({ mode }) => mode);
    if (signal.aborted || state.isSizeChosen || sizes.includes(state.mode)) return;
    if (sizes.length) choose({ mode: sizes[0] });
  }

  identityListeners.add(() => redirect(currentAddress()), signal);
  root.append(
    column(
      "leaderboard",
      heading(t(kind), "#/compete"),
      own,
      card(
        periods,
        leaderboard.element,
        status.element,
        place,
        list,
        rivals,
        buttonRow(linkButton(t("ranked.manage"), "#/you", QUIET)),
      ),
    ),
  );
  choose({});
  if (!state.isSizeChosen) turnToWaitingGame();
}

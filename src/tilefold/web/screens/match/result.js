// The card for a round that has ended.

import { topTile } from "../../core/board.js";
import { attemptStatus, dailyResultText } from "../../services/attempts.js";
import { t } from "../../services/messages.js";
import { addressOf, go } from "../../services/navigation.js";
import { button, buttonRow, linkButton, PRIMARY } from "../../widgets/buttons.js";
import { copyOrShow } from "../../widgets/copy.js";
import { h, setEnabled, setShown, setText } from "../../widgets/dom.js";
import { note } from "../../widgets/layout.js";
import { postingForm, postingIfDue } from "../../widgets/posting-form.js";

/** @import {Match, MatchState} from "./match.js" */
/** @import {Result} from "../../core/race.js" */

/** An action's name, with its player where two share the device. @param {string} key @param {MatchState} state @param {number} seat */
export const actionName = (key, { seats }, seat) =>
  seats[1]?.here ? t("race.for", { action: t(key), number: seat + 1 }) : t(key);

/** @param {MatchState} state @param {Result} result */
function titleOf({ kind, seats }, { winner, reason }) {
  if (kind !== "race") return t("over");
  if (reason === "abandoned") return t("race.expired");
  if (winner === null) return t("race.draw");
  if (seats[0].here && !seats[1].here) return t(winner ? "race.lost" : "win");
  return t("race.wins", { name: seats[winner].name });
}

/** @param {MatchState} state @param {Result} result */
function reasonOf({ kind, seats, rules: { goal } }, { winner, reason }) {
  if (kind === "race" && winner !== null && (reason === "goal" || reason === "resigned")) {
    const { name, here } = seats[reason === "goal" ? winner : 1 - winner];
    return t(here && !seats[1].here ? `race.${reason}.you` : `race.${reason}`, { name, goal });
  }
  if (kind === "race") return t(`race.${reason}`);
  if (reason === "abandoned") return t("ranked.abandoned");
  return reason === "clock" && kind === "daily" ? t("daily.closed") : "";
}

/** @param {MatchState} state of a daily game @param {import("../../widgets/status.js").Status} status */
function shareButton({ day = "", seats: [{ score, board }] }, status) {
  // Fetched in advance, since a browser lets a page copy only just after a press.
  const attempts = attemptStatus("daily").catch(() => null);
  return status.button(t("share"), async () => {
    const { streak } = (await attempts) ?? (await attemptStatus("daily"));
    await copyOrShow(dailyResultText({ day, score, top_tile: topTile(board) }, streak), status);
  });
}

/**
 * @param {Match} match @param {MatchState} state @param {Result} result
 * @param {{justEnded: boolean, status: import("../../widgets/status.js").Status}} options
 */
export function resultCard(match, state, result, { justEnded, status }) {
  const { kind, rules, seconds, seats, round, onward, paired } = state;
  const race = kind === "race";
  const reviews = seats.flatMap(({ here, hasMoves }, seat) => {
    const review = async () => go(`#/games/${await match.keepGame(seat)}/review`);
    return here && hasMoves ? status.button(actionName("review", state, seat), review) : [];
  });
  const rematch = button(t("rematch"), () => match.rematch(), onward ? {} : PRIMARY);
  const invite = linkButton(
    t(paired ? "anyone.again" : "invite.new"),
    paired
      ? "#/race?rival=anyone"
      : addressOf("/compete/race", {
          rival: "online",
          size: rules.size,
          goal: rules.goal,
          blocks: rules.blocks,
          seconds,
        }),
    PRIMARY,
  );
  const offer = h("p", { role: "status" });
  const leaderboard = addressOf(`/compete/${kind}`, {
    size: kind === "ranked" ? rules.size : undefined,
  });
  const reason = reasonOf(state, result);
  const element = h(
    "div",
    { class: "card result" },
    h("div", { role: "alert" }, h("h2", {}, titleOf(state, result)), reason && note(reason)),
    !race &&
      seats[0].score > 0 &&
      (justEnded ? postingForm(match.id, {}) : postingIfDue((id) => id === match.id)),
    offer,
    buttonRow(
      onward && linkButton(onward.text, onward.address, PRIMARY),
      race
        ? seats[0].here && round > 0 && rematch
        : linkButton(t("ranked.leaderboard"), leaderboard),
      race && invite,
      ...reviews,
      kind === "daily" && shareButton(state, status),
    ),
  );

  /** @param {MatchState} now @param {boolean} rivalIsAway */
  function update({ rematch: asking }, rivalIsAway) {
    const alone = rivalIsAway && round > 0 && seats[0].here;
    setText(rematch, t(asking === "asked" ? "online.asked" : "rematch"));
    setEnabled(rematch, asking !== "asked");
    setShown(rematch, !alone);
    invite.classList.toggle("primary", alone || !round);
    setShown(invite, alone || !round || paired);
    setText(
      offer,
      alone ? t("online.friendLeft") : asking === "offered" ? t("online.offered") : "",
    );
    // After asking for a rematch, a player who left for the review would miss its start.
    for (const review of reviews) setShown(review, alone || asking !== "asked");
  }
  return Object.assign(element, { update });
}

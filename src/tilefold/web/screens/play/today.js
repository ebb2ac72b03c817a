// What the Today card knows of a player: what is done, what waits, and the streak.

import { attemptStatus, dailyText, unfinishedRanked, utcDay } from "../../services/attempts.js";
import { isolate, t } from "../../services/messages.js";
import { mistakeQueue } from "../../services/mistakes.js";
import { storedPlayer } from "../../services/player.js";
import { repeatWhileVisible } from "../../services/repeat.js";
import { ownRooms } from "../../services/rooms.js";
import { sizeText } from "../../services/rules-text.js";
import { hasServer } from "../../services/site.js";
import { streak, todaysEntry } from "../../services/streak.js";
import { setText } from "../../widgets/dom.js";
import { drawing, icon } from "../../widgets/icons.js";
import { badgeCard } from "../../widgets/link-card.js";
import { dateText } from "../../widgets/my-rooms.js";
import { followProgress, refill } from "../../widgets/redraw.js";
import { TICK } from "../../widgets/tick.js";

const CHECK_SECONDS = 30;

/**
 * @param {string} href @param {[number, import("../../widgets/icons.js").IconName]} look
 * @param {string} title @param {string} text
 */
function row(href, [rank, picture], title, text, isDone = false) {
  const link = badgeCard(href, rank, isDone ? drawing(TICK) : icon(picture), title, text);
  link.classList.toggle("done", isDone);
  return link;
}

/** What only the server knows. Each row leads to a screen that explains any trouble with it. */
async function askServer() {
  const [daily, ranked, rooms] = await Promise.all([
    hasServer && storedPlayer() ? attemptStatus("daily").catch(() => null) : null,
    unfinishedRanked().catch(() => []),
    ownRooms().catch(() => []),
  ]);
  // Compete lists them all.
  return {
    daily,
    ranked: ranked.at(0),
    room: rooms.find(({ seat, round_ends }) => seat && round_ends),
  };
}

/** @param {HTMLElement} days @param {HTMLElement} list @param {AbortSignal} signal */
export function showToday(days, list, signal) {
  if (signal.aborted) return;
  /** @type {Partial<Awaited<ReturnType<typeof askServer>>>} */
  let online = {};
  let askedOn = "";

  function show() {
    const { daily = null, ranked, room } = online;
    const isPlayed = typeof daily?.current?.score === "number" || daily?.isUsed;
    const isSolved = Boolean(todaysEntry()?.puzzle);
    const puzzleText = t(isSolved ? "puzzle.today" : "today.puzzle");
    const count = mistakeQueue().due.length;
    refill(
      list,
      hasServer && row("#/compete/daily", [5, "board"], t("daily"), dailyText(daily), isPlayed),
      row("#/learn/daily", [7, "learn"], t("puzzle.daily"), puzzleText, isSolved),
      count > 0 &&
        row("#/learn/mistakes", [6, "review"], t("today.mistakes"), t("mistakes.due", { count })),
      !!ranked &&
        row(
          `#/match/${ranked.id}`,
          [4, "trophy"],
          t("today.ranked", { size: sizeText(ranked.mode) }),
          t("race.open"),
        ),
      !!room &&
        row(
          `#/room/${room.id}`,
          [10, "people"],
          t("today.room"),
          [isolate(room.title), t("room.openUntil", { date: dateText(room.round_ends ?? 0, true) })]
            .filter(Boolean)
            .join(" · "),
        ),
    );
    setText(days, streak() ? t("today.streak", { count: streak() }) : "");
  }

  /** The day can turn while the page is open. */
  async function update() {
    if (askedOn !== utcDay()) {
      askedOn = utcDay();
      online = await askServer();
    }
    if (!signal.aborted) show();
  }

  followProgress(show, signal);
  repeatWhileVisible(update, CHECK_SECONDS, signal);
  update();
}

// The line on the daily challenge's card that tells how the player stands.

import { number, sentences, t } from "../services/messages.js";
import { repeatWhileVisible } from "../services/repeat.js";
import { dayHere, standingIn } from "../services/standing.js";
import { setText } from "./dom.js";

const CHECK_SECONDS = 30;

/** @param {import("../services/standing.js").Standing} standing */
function summaryOf({ current, streak }) {
  if (!current && !streak) return t("daily.pitch");
  const score = current?.score ?? null;
  const state = score !== null ? "daily.done" : current ? "daily.going" : "daily.open";
  return sentences(
    t(state, { score: number(score ?? 0) }),
    streak > 0 && t("daily.days", { streak }),
  );
}

/**
 * Writes it now, and again when the day turns, for as long as the card is on the screen.
 * @param {Element} line @param {Element} date the day of the month
 */
export function keepDailySummary(line, date) {
  const gone = new AbortController();
  let shownDay = "";

  async function update() {
    setText(date, new Date().getUTCDate());
    // The card leads to the screen that explains any trouble.
    const standing = await standingIn("daily").catch(() => null);
    shownDay = standing?.today ?? "";
    setText(line, standing ? summaryOf(standing) : t("daily.pitch"));
  }

  const check = () => (line.isConnected ? shownDay !== dayHere() && update() : gone.abort());
  repeatWhileVisible(check, CHECK_SECONDS, gone.signal);
  update();
}

// A match's clock, and the countdown before it.

import { clockText } from "../services/messages.js";
import { steadyNow } from "../services/stopwatch.js";
import { h, setText } from "./dom.js";

const HOUR = 3_600_000;

/** @param {AbortSignal} signal */
export function matchClock(signal) {
  const clock = h("p", { class: "clock", role: "timer" });
  const countdown = h("p", { class: "countdown", "aria-live": "assertive" });
  let timer = 0;

  /** @param {{round: number, startsAt: number, endsAt: number, pausedAt?: number, result: {reason: string} | null}} state */
  function show(state) {
    clearTimeout(timer);
    const { startsAt, endsAt, pausedAt, result, round } = state;
    const now = pausedAt ?? steadyNow();
    const wait = result || !round || pausedAt ? 0 : startsAt - now;
    setText(countdown, wait > 0 ? Math.ceil(wait / 1000) : "");
    if (result) return setText(clock, result.reason === "clock" ? clockText(0) : "");
    if (endsAt === Infinity) return setText(clock, "");
    const left = Math.max(0, endsAt - Math.max(startsAt, now));
    // The daily challenge shows its clock only in the last hour.
    setText(clock, left > HOUR ? "" : clockText(Math.ceil(left / 1000)));
    if (left && !pausedAt)
      timer = setTimeout(() => show(state), (wait > 0 ? wait : left) % 1000 || 1000);
  }
  signal.addEventListener("abort", () => clearTimeout(timer));
  return { clock, countdown, show };
}

// Runs the session's stopwatch while a game that is under way is visible, clock or no clock.

import { isCount } from "../../core/game.js";
import { read, write } from "../../services/storage/local.js";

const MOST_KEPT = 20;

/** The time spent so far on moves yet to be made, the latest first. @returns {{move: string, time: number}[]} */
const loadThinkingTimes = () =>
  read("thinking", ({ move, time, others = [] }) => {
    const all = [{ move, time }, ...others];
    return all.every((it) => isCount(it.time)) && all;
  }) ?? [];

/** @param {import("./screen.js").Play} play */
export function timeMoves({ session, signal }) {
  const { stopwatch } = session;
  /** The move that is being thought about. */
  const nextMove = () => `${session.id} ${session.game.turns.length}`;
  let timing = nextMove();

  /** @param {boolean} isVisible */
  function update(isVisible) {
    const { game, justWon } = session;
    let { time } = stopwatch;
    if (timing !== nextMove()) {
      const isSameGame = timing.startsWith(`${session.id} `);
      if (!isSameGame) store();
      timing = nextMove();
      time = isSameGame ? 0 : storedTime();
    }
    stopwatch.set(time, isVisible && game.turns.length > 0 && !justWon && !game.over);
  }

  const storedTime = () => loadThinkingTimes().find(({ move }) => move === timing)?.time ?? 0;

  // So that neither a reload nor a visit to another game turns the clock back.
  function store() {
    if (!stopwatch.running) return;
    const others = loadThinkingTimes().filter(({ move }) => move !== timing);
    write("thinking", { move: timing, time: stopwatch.time, others: others.slice(0, MOST_KEPT) });
  }

  function pause() {
    store();
    update(false);
  }

  function resume() {
    stopwatch.set(Math.max(stopwatch.time, storedTime()));
    update(!document.hidden);
  }

  document.addEventListener("visibilitychange", () => (document.hidden ? pause() : resume()), {
    signal,
  });
  signal.addEventListener("abort", pause);
  session.listeners.add(() => update(!document.hidden), signal);
  stopwatch.set(0);
  resume();
}

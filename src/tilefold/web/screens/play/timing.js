// Runs the session's stopwatch while a game that is under way is in sight, clock or no clock.

import { isCount } from "../../core/game.js";
import { read, write } from "../../services/storage/local.js";

/** @param {import("./screen.js").Play} play */
export function timeMoves({ session, signal }) {
  const { stopwatch } = session;
  /** The move that is being thought about. */
  const nextMove = () => `${session.id} ${session.game.turns.length}`;
  let timing = nextMove();

  /** @param {boolean} inSight */
  function update(inSight) {
    const { game, justWon } = session;
    const time = timing === nextMove() ? stopwatch.time : 0;
    timing = nextMove();
    stopwatch.set(time, inSight && game.turns.length > 0 && !justWon && !game.over);
  }

  // What has been spent on the move so far is stored, so that a reload does not turn the clock back.
  function pause() {
    if (stopwatch.running) write("thinking", { move: timing, time: stopwatch.time });
    update(false);
  }

  function resume() {
    const stored = read("thinking", (entry) => isCount(entry.time) && entry);
    if (stored?.move === nextMove()) stopwatch.set(Math.max(stopwatch.time, stored.time));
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

// Keeps quick undos from taking moves off an earlier, finished game. They stop at the start of the
// current game; and if the first of them goes back to a finished game, the rest do nothing.

// Undos that come within this many milliseconds of each other are one run.
const RUN = 700;

/** @param {import("./screen.js").Play} play @returns {(held: boolean) => void} */
export function guardedUndo({ session, signal }) {
  /** When the run's latest undo came, and the game that it began in. @type {{time: number, id: string} | null} */
  let run = null;
  session.listeners.add(({ kind }) => {
    if (!["undo", "notes", "background"].includes(kind)) run = null;
  }, signal);

  return (held) => {
    const goesOn = run && (held || performance.now() - run.time < RUN) ? run : null;
    const { id } = goesOn ?? session;
    // A held key would spend every power-up.
    const wouldWaste = held && session.game.rules.power_ups;
    const wouldUnfinish = id !== session.id && session.game.over;
    if (!wouldWaste && !wouldUnfinish) session.undo(held, Boolean(goesOn));
    run = { time: performance.now(), id };
  };
}

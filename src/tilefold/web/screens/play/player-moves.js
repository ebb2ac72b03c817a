// The player's moves go straight to the game or, with "Coach me" on, through the coach's check,
// which is not part of the first load.

import { loadPart } from "../../services/loading.js";
import { followSettings } from "../../services/storage/settings.js";
import { Status } from "../../widgets/status.js";

export class PlayerMoves {
  /** Tells why a move waits, or why moves go unchecked. */
  status = new Status();
  /** @type {import("./checked-moves.js").CheckedMoves | undefined} */
  #checked;
  /** Moves that came while the check was loading; null at other times. @type {string[] | null} */
  #early = null;
  #isWanted = false;
  #play;

  /** @param {import("./screen.js").Play} play */
  constructor(play) {
    const { session, signal } = play;
    this.#play = play;
    const follow = () => {
      // They were meant for the board as it was.
      this.#early?.splice(0);
      if (session.coachIsOn && !this.#isWanted) this.status.run(() => this.#load());
    };
    session.listeners.add(follow, signal);
    followSettings(follow, signal);
  }

  /** The coach's stop, while it is open. */
  get stop() {
    return this.#checked?.stop.isOpen ? this.#checked.stop : null;
  }

  /** @param {string} move */
  move(move) {
    const { session } = this.#play;
    session.catchUp();
    if (!session.coachIsOn) session.move(move);
    else if (this.#early) this.#early.push(move);
    else (this.#checked ?? session).move(move);
  }

  async #load() {
    this.#isWanted = true;
    const early = /** @type {string[]} */ ([]);
    this.#early = early;
    const { CheckedMoves } = await loadPart(import("./checked-moves.js")).finally(() => {
      this.#early = null;
    });
    if (this.#play.signal.aborted) return;
    this.#checked = new CheckedMoves(this.#play, this.status);
    for (const move of early) this.move(move);
  }
}

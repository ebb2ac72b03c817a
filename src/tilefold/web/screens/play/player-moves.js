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
  #earlyFor = "";
  #isWanted = false;
  #play;

  /** @param {import("./screen.js").Play} play */
  constructor(play) {
    const { session, signal } = play;
    this.#play = play;
    const follow = () => {
      // Early moves are for one position. Other changes, such as a setting, leave them good.
      if (this.#early && this.#earlyFor !== session.positionKey) this.#early.length = 0;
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
    if (!session.coachIsOn) {
      this.#checked?.stop.letThrough(move);
      session.move(move);
    } else if (!this.#early) (this.#checked ?? session).move(move);
    else {
      this.#early.push(move);
      this.#earlyFor = session.positionKey;
    }
  }

  async #load() {
    this.#isWanted = true;
    const early = /** @type {string[]} */ ([]);
    this.#early = early;
    const { signal } = this.#play;
    try {
      const { CheckedMoves } = await loadPart(import("./checked-moves.js"));
      if (!signal.aborted) this.#checked = new CheckedMoves(this.#play, this.status);
    } finally {
      this.#early = null;
      // Unchecked, only the first is made: the others were pressed at a frozen board.
      if (!signal.aborted)
        for (const move of this.#checked ? early : early.slice(0, 1)) this.move(move);
    }
  }
}

// The player's races and ranked games that have not ended.

import { openRaces, unfinishedRanked } from "../../services/attempts.js";
import { Listeners } from "../../services/listeners.js";
import { pausedRaces } from "../../services/local-races.js";

export class UnfinishedGames {
  paused = pausedRaces();
  /** @type {{id: string}[]} */
  races = [];
  /** @type {{id: string, mode: string}[]} */
  ranked = [];
  /** @type {Listeners<void>} */
  listeners = new Listeners();

  async askServer() {
    // With the server away, none of them could be played.
    [this.races, this.ranked] = await Promise.all([openRaces(), unfinishedRanked()]).catch(() => [
      [],
      [],
    ]);
    this.listeners.tell();
  }
}

// The race that is being set up. It is kept in the address, so that a reload finds it.

import { highestOpen } from "../../services/ladder.js";
import { Listeners } from "../../services/listeners.js";
import { rememberAddress } from "../../services/navigation.js";
import { OPPONENTS, queryOf, termsAddress, termsFrom } from "../../services/race-terms.js";

export class RaceChoice {
  /** @type {Listeners<void>} */
  listeners = new Listeners();

  /** @param {URLSearchParams} query */
  constructor(query) {
    if (!query.has("rival")) query.set("rival", OPPONENTS[0]);
    this.terms = termsFrom(query);
    this.change({ level: Math.min(this.terms.level, highestOpen()) });
  }

  get raceAddress() {
    return termsAddress("/race", this.terms);
  }

  /** @param {Partial<import("../../services/race-terms.js").Terms>} changes */
  change(changes) {
    this.terms = { ...this.terms, ...changes };
    rememberAddress(termsAddress("/compete/race", this.terms));
    this.listeners.tell();
  }

  /** @param {string} rival */
  chooseOpponent(rival) {
    // Read back from its address, which leaves out what that opponent cannot play.
    this.change(termsFrom(queryOf(termsAddress("", { ...this.terms, rival }))));
  }
}

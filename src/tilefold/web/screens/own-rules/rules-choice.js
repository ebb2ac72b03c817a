// The rules that the form holds, and what playing them would lead to.

import { rulesKey } from "../../core/rules.js";
import { Listeners } from "../../services/listeners.js";
import { addressOf, rememberAddress } from "../../services/navigation.js";
import { bestScore } from "../../services/storage/bests.js";
import { bestKey } from "../../services/storage/saved-game.js";

/** @import {Rules} from "../../core/rules.js" */

export class RulesChoice {
  /** @type {Listeners<void>} */
  listeners = new Listeners();
  #session;

  /** @param {import("../../services/session.js").Session} session @param {Rules} rules @param {AbortSignal} signal */
  constructor(session, rules, signal) {
    this.#session = session;
    this.rules = rules;
    session.listeners.add(() => this.listeners.tell(), signal);
  }

  get bests() {
    const [unaided, coached] = [false, true].map((kind) => bestScore(bestKey(this.rules, kind)));
    return { unaided, coached };
  }

  /** The game in progress under these rules, if any. */
  get gameToResume() {
    return this.#session.gameUnder(this.rules);
  }

  /** The current game, if playing would set it aside unfinished. */
  get gameToLeave() {
    const { game } = this.#session;
    return game.played && !game.over && rulesKey(game.rules) !== rulesKey(this.rules) ? game : null;
  }

  /** @param {Rules} rules */
  choose(rules) {
    this.rules = rules;
    rememberAddress(addressOf("/rules/own", rules));
    this.listeners.tell();
  }

  play() {
    this.#session.switchTo(this.rules);
  }
}

// What the match screen needs of any kind of match, wherever it is refereed.

import { Listeners } from "../../services/listeners.js";

/** @import {Board} from "../../core/board.js" */
/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {Board} board
 * @property {number} score
 * @property {number} wins
 * @property {boolean} here it is played on this device
 * @property {boolean} hasMoves there is something to review
 *
 * @typedef {{text: string, address: string}} Onward
 *
 * @typedef {object} MatchState
 * @property {string} kind "race", "daily" or "ranked"
 * @property {import("../../core/rules.js").Rules} rules
 * @property {number | null} seconds a round's clock
 * @property {string} [day] on which the server began it, in UTC
 * @property {number} round 0 until the rival has come
 * @property {boolean} [paired] the server has brought two strangers together
 * @property {boolean} invited it waits for its host, and not for a guest
 * @property {Seat[]} seats the player's own is first
 * @property {number} startsAt as steadyNow() gives it
 * @property {number} endsAt Infinity where there is no clock
 * @property {number} [pausedAt]
 * @property {Onward} [onward] the race that the result offers next
 * @property {import("../../core/race.js").Result | null} result its winner is an index of `seats`
 * @property {"" | "asked" | "offered"} rematch asked for here, or offered by the rival
 *
 * @typedef {{kind: "state"}
 *   | {kind: "trouble", key: string}
 *   | {kind: "presence"}
 *   | import("../../services/pending-moves.js").MoveEvent} MatchEvent
 *   "trouble" names a message, or "" when it has passed.
 *
 * @typedef {MatchBase & {
 *   id: string,
 *   move: (seat: number, move: string) => void,
 *   resign: (seat: number) => void,
 *   rematch: () => void,
 *   retry?: () => void,
 *   setAsking?: (isAsking: boolean) => void,
 *   keepGame: (seat: number) => Promise<string>,
 * }} Match `keepGame` gives the game's id in My games
 */

export class MatchBase {
  /** Null until it is known. @type {MatchState | null} */
  state = null;
  /** The seats whose players are not connected. @type {number[]} */
  away = [];
  /** @type {Listeners<MatchEvent>} */
  listeners = new Listeners();

  /** @param {MatchState} state */
  setState(state) {
    this.state = state;
    this.listeners.tell({ kind: "state" });
  }
}

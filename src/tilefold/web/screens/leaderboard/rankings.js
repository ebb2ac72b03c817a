// The chosen leaderboard, and how the player stands in its kind of game.

import { attemptStatus, unfinishedRanked, utcDay } from "../../services/attempts.js";
import { Listeners } from "../../services/listeners.js";
import { askAsPlayer } from "../../services/player.js";

/** @import {Entry, RivalResult} from "./entries.js" */
/** @import {AttemptStatus} from "../../services/attempts.js" */
/** @typedef {{top: Entry[], own: Entry | null, players: number, rivals: RivalResult[], today: string}} Leaderboard */

export const SIZES = ["3x3", "4x4", "5x5"];
export const PERIODS = ["day", "week", "all"];

export class Rankings {
  /** After "chosen" and "new-day", the server has to be asked again.
   * @type {Listeners<"chosen" | "new-day" | "leaderboard" | "attempts">} */
  listeners = new Listeners();
  /** Null until the server has told. @type {Leaderboard | null} */
  leaderboard = null;
  /** @type {AttemptStatus | null} */
  attempts = null;
  #day = utcDay();
  #attemptRequests = 0;

  /** @param {string} kind "daily" or "ranked" @param {string | null} size @param {string | null} period */
  constructor(kind, size, period) {
    this.kind = kind;
    this.isDaily = kind === "daily";
    this.mode = this.isDaily ? kind : (SIZES.find((one) => one === size) ?? "4x4");
    this.period = PERIODS.find((one) => one === period) ?? "day";
    this.isSizeChosen = !this.isDaily && size !== null;
  }

  /** @param {{mode?: string, period?: string, isSizeChosen?: boolean}} changes */
  choose(changes) {
    // Nothing of another leaderboard stays under this one's name.
    Object.assign(this, changes, { leaderboard: null }, !changes.period && { attempts: null });
    this.listeners.tell("chosen");
  }

  async chooseSizeInPlay() {
    if (this.isDaily || this.isSizeChosen) return;
    // The leaderboard tells of any trouble with the server.
    const sizes = (await unfinishedRanked().catch(() => [])).map(({ mode }) => mode);
    if (sizes.length && !this.isSizeChosen && !sizes.includes(this.mode))
      this.choose({ mode: sizes[0] });
  }

  /** @returns {Promise<Leaderboard>} */
  askLeaderboard() {
    // Yesterday's leaderboard must not stay under "Today", even while the server is away.
    if (this.#day !== utcDay()) {
      this.#day = utcDay();
      this.leaderboard = null;
      this.setAttempts(null);
    }
    return askAsPlayer("GET", `leaderboards/${this.mode}/${this.period}`);
  }

  askAttempts() {
    this.#attemptRequests++;
    return attemptStatus(this.mode).finally(() => this.#attemptRequests--);
  }

  /** @param {Leaderboard} leaderboard */
  setLeaderboard(leaderboard) {
    this.leaderboard = leaderboard;
    this.listeners.tell("leaderboard");
    if (leaderboard.today === this.attempts?.today || this.#attemptRequests) return;
    this.attempts = null;
    this.listeners.tell("new-day");
  }

  /** @param {AttemptStatus | null} attempts */
  setAttempts(attempts) {
    this.attempts = attempts;
    this.listeners.tell("attempts");
  }

  /** The id of the game that the button names, or of a new one. @returns {Promise<string>} */
  async gameToOpen() {
    const current = this.attempts?.current;
    // Asking the server after midnight would begin another.
    if (current && (this.isDaily || current.score === null)) return current.id;
    return (await askAsPlayer("POST", "attempts", { mode: this.mode })).id;
  }
}

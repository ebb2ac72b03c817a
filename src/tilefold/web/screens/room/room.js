// A room as the server has described it, and what can be asked of it. docs/api.md has the messages.

import { forgetRoom, rememberRoom } from "../../services/last-room.js";
import { Listeners } from "../../services/listeners.js";
import { t } from "../../services/messages.js";
import { RefereedGame } from "../../services/refereed-game.js";

/** @import {Rules} from "../../core/rules.js" */
/**
 * @typedef {object} RoomState
 * @property {Rules} rules
 * @property {number} seconds
 * @property {{rules: Rules, seconds: number}} next
 * @property {number} round
 * @property {number | null} starts_at
 * @property {number | null} deadline
 * @property {string | null} ended
 * @property {boolean} locked
 * @property {boolean} closed
 * @property {Own | null} you
 * @property {string} start
 * @property {[string, number, number][]} turns
 * @property {string | null} refused
 *
 * @typedef {{seat: number, number: number, tries: number}
 *   & Record<"plays" | "in_round" | "removed" | "offers" | "finished", boolean>} Own
 * @typedef {{seat: number, name: string | null}
 *   & Record<"here" | "plays" | "offers" | "removed", boolean>} Member
 * @typedef {{rank: number, seat: number, score: number, tile: number, seconds: number | null}} Place
 * @typedef {{rank: number, seat: number, points: number, wins: number}} Total
 * @typedef {{round: number, final: boolean, places: Place[], boards: string[], tally: Total[]}} Standings
 *
 * @typedef {{kind: "state"} | {kind: "news"} | {kind: "trouble", key: string} | {kind: "failed", key: string}
 *   | import("../../services/pending-moves.js").MoveEvent} RoomEvent
 *   "news" is of the members or the standings, and "failed" is of a request.
 */

export const HOST = 0;
/** @param {{seat: number}} item */
export const seatOf = ({ seat }) => seat;
/** @type {Standings} */
const NO_STANDINGS = { round: 0, final: false, places: [], boards: [], tally: [] };

export class Room {
  /** Null until it is known. @type {RoomState | null} */
  state = null;
  /** By seat. @type {Member[]} */
  members = [];
  /** @type {Listeners<RoomEvent>} */
  listeners = new Listeners();
  #standings = NO_STANDINGS;
  #unanswered = false;

  /** @param {string} id @param {AbortSignal} signal */
  constructor(id, signal) {
    this.id = id;
    this.own = new RefereedGame(id, signal, this.listeners, {
      state: (state, returning) => this.#takeState(state, returning),
      news: (message) => this.#hear(message),
      trouble: (key) => this.listeners.tell({ kind: "trouble", key }),
    });
    this.connection = this.own.connection;
  }

  get isHost() {
    return this.state?.you?.seat === HOST;
  }

  get inPlay() {
    return Boolean(this.state?.round && !this.state.ended);
  }

  /** The player is in the round, and has yet to finish it. */
  get isPlaying() {
    return this.inPlay && Boolean(this.state?.you?.in_round && !this.state.you.finished);
  }

  /** Those who will be in the next round. */
  get players() {
    return this.members.filter(({ plays, removed }) => plays && !removed);
  }

  /** Empty until those of this round have come. */
  get standings() {
    return this.#standings.round === this.state?.round ? this.#standings : NO_STANDINGS;
  }

  get ownPlace() {
    return this.standings.places.find(({ seat }) => seat === this.state?.you?.seat);
  }

  /** @param {number} seat */
  nameOf(seat) {
    return this.members[seat]?.name ?? t("race.player", { number: seat + 1 });
  }

  /** Nothing waits for a server that is away: a round must not start long after it was asked for.
   * @param {string} type @param {object} [fields] */
  ask(type, fields = { round: this.state?.round }) {
    if (this.connection.ask({ type, ...fields })) this.#unanswered = true;
    else this.listeners.tell({ kind: "failed", key: "room.notSent" });
  }

  /** @param {any} message */
  #hear(message) {
    if (message.code === "unknown") forgetRoom(this.id);
    if (message.type === "members") {
      for (const member of message.members) this.members[member.seat] = member;
    } else if (message.type === "standings") this.#standings = withFields(message);
    else return;
    this.listeners.tell({ kind: "news" });
  }

  /** @param {RoomState} state @param {boolean} returning */
  #takeState(state, returning) {
    const { you, refused } = state;
    this.state = state;
    this.listeners.tell({ kind: "state" });

    if (returning && this.#unanswered)
      this.listeners.tell({ kind: "failed", key: "room.unconfirmed" });
    this.#unanswered = false;
    // The other refusals are plain to see in the state.
    if (["full", "nobody", "rounds"].includes(refused ?? "")) {
      this.listeners.tell({ kind: "failed", key: `room.refused.${refused}` });
    }
    if (!you || you.removed || state.closed) forgetRoom(this.id);
    else rememberRoom(this.id);
  }
}

/** The server sends each line as a list. @param {any} message @returns {Standings} */
const withFields = (message) => ({
  ...message,
  places: message.places.map((/** @type {number[]} */ [rank, seat, score, tile, seconds]) => ({
    rank,
    seat,
    score,
    tile,
    seconds,
  })),
  tally: message.tally.map((/** @type {number[]} */ [rank, seat, points, wins]) => ({
    rank,
    seat,
    points,
    wins,
  })),
});

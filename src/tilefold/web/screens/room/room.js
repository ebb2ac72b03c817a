// A room as the server has described it, and what can be asked of it. docs/api.md has the messages.

import { isStuck } from "../../core/board.js";
import { Listeners } from "../../services/listeners.js";
import { t } from "../../services/messages.js";
import { RefereedGame } from "../../services/refereed-game.js";
import { notePresentSeat } from "../../services/room-games.js";
import { readStandings } from "../../services/room-messages.js";
import { collectGames } from "../../services/rooms.js";
import { SeatCheck } from "../../services/seat-check.js";

/** @import {Member, RoomState, Standings} from "../../services/room-messages.js" */
/**
 * @typedef {{kind: "state"} | {kind: "news"} | {kind: "trouble", key: string} | {kind: "failed", key: string}
 *   | import("../../services/pending-moves.js").MoveEvent} RoomEvent
 *   "news": the members or standings have changed. "failed": a request was not carried out.
 */

export const HOST = 0;
/** @param {{seat: number}} item */
export const seatOf = ({ seat }) => seat;
/** @type {Standings} */
const NO_STANDINGS = { round: 0, final: false, places: [], boards: [], tally: [] };
// Refusals that need a notice. The screen itself shows the others, such as a locked room.
const REFUSALS_WITH_NOTICE = ["full", "nobody", "rounds", "terms", "date", "named"];

export class Room {
  /** Null until it is known. @type {RoomState | null} */
  state = null;
  /** By seat. @type {Member[]} */
  members = [];
  /** @type {Listeners<RoomEvent>} */
  listeners = new Listeners();
  #standings = NO_STANDINGS;
  /** The type of the latest request, until it is answered. */
  #unanswered = "";
  #collected = "";

  /** @param {string} id @param {string} projectorKey @param {AbortSignal} signal */
  constructor(id, projectorKey, signal) {
    this.id = id;
    this.seatCheck = new SeatCheck(id, () => this.#tellState());
    this.own = new RefereedGame(
      id,
      signal,
      this.listeners,
      {
        state: (state, returning) => this.#takeState(state, returning),
        news: (message) => this.#hear(message),
        trouble: (key) => this.listeners.tell({ kind: "trouble", key }),
      },
      { projector: projectorKey },
    );
    this.connection = this.own.connection;
  }

  get isHost() {
    return this.state?.role === "host";
  }

  /** The latest round's number within its term; 0 before the term's first. */
  get round() {
    return this.state ? this.state.round - this.state.first_round + 1 : 0;
  }

  get inPlay() {
    return Boolean(this.state?.round && !this.state.ended);
  }

  /** The round under way is one that members play when they like. */
  get isOpenRound() {
    return this.inPlay && Boolean(this.state?.tries);
  }

  get hasTriesLeft() {
    return (this.state?.you?.tries ?? 0) < (this.state?.tries ?? Infinity);
  }

  /** The player is in the round, and has yet to finish it. */
  get isPlaying() {
    const you = this.state?.you;
    const canGoOn = this.hasTriesLeft || !isStuck(this.own.game.board);
    return Boolean(this.inPlay && you?.in_round && !you.finished && canGoOn);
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

  /** The players who are missing from those lines. @param {{seat: number}[]} lines */
  whoDidNotPlay(lines) {
    const seats = new Set(lines.map(seatOf));
    const isKnown = this.standings.final || (this.standings.round && this.isOpenRound);
    return isKnown ? this.players.filter(({ seat }) => !seats.has(seat)) : [];
  }

  /** @param {number} seat */
  nameOf(seat) {
    return this.members[seat]?.name ?? t("race.player", { number: seat + 1 });
  }

  /** A request is not queued while the server is away, or a round could start long after the press.
   * @param {string} type @param {object} [fields] */
  ask(type, fields = { round: this.state?.round }) {
    if (this.connection.ask({ type, ...fields })) this.#unanswered = type;
    else this.#fail("room.notSent");
  }

  /**
   * Only the try that counts goes into My games. If that is an earlier one, it comes from the server.
   * So does homework, once it has closed: from My games it could be analysed, or sent to others.
   */
  keepIfBest() {
    if (!this.isOpenRound && this.own.game.score >= (this.ownPlace?.score ?? 0)) this.own.keep();
  }

  /** @param {string} key */
  #fail(key) {
    this.listeners.tell({ kind: "failed", key });
  }

  /** @param {any} message */
  #hear(message) {
    if (message.code === "malformed")
      this.#fail(this.#unanswered === "title" ? "room.badTitle" : "ranked.badName");
    if (message.type === "members") {
      for (const member of message.members) this.members[member.seat] = member;
    } else if (message.type === "standings") this.#standings = readStandings(message);
    else return;
    this.listeners.tell({ kind: "news" });
  }

  /** @param {RoomState} state @param {boolean} returning */
  #takeState(state, returning) {
    const before = this.state;
    this.state = state;
    this.seatCheck.follow(before, state);
    if (!state.role) [this.members, this.#standings] = [[], NO_STANDINGS];
    this.#tellState();

    const isDeclined = before?.claim && !state.claim && state.you?.seat === before.you?.seat;
    if (isDeclined && !this.#unanswered) this.#fail("room.declined");
    if (returning && this.#unanswered) this.#fail("room.unconfirmed");
    this.#unanswered = "";
    if (REFUSALS_WITH_NOTICE.includes(state.refused ?? ""))
      this.#fail(`room.refused.${state.refused}`);
    if (state.you?.finished && !state.ended && !this.isOpenRound) this.own.keep();
  }

  #tellState() {
    this.listeners.tell({ kind: "state" });
    const { you, round } = /** @type {RoomState} */ (this.state);
    const wanted = you && { id: this.id, seat: you.seat, round: round - Number(this.inPlay) };
    if (!wanted || JSON.stringify(wanted) === this.#collected) return;
    this.#collected = JSON.stringify(wanted);
    notePresentSeat(this.id, wanted.seat);
    // The game as played here goes first, since the server's has no times.
    const kept = Promise.resolve(this.inPlay || this.own.keep());
    // My games asks again, so a failure loses nothing.
    kept.then(() => collectGames(wanted)).catch(() => {});
  }
}

// A game that the server referees: a race, the daily challenge, or a ranked game.

import { Game } from "../../core/game.js";
import { asBoard } from "../../core/played-board.js";
import { FINAL_TROUBLES } from "../../services/match-connection.js";
import { t } from "../../services/messages.js";
import { RefereedGame } from "../../services/refereed-game.js";
import { readForTab, writeForTab } from "../../services/storage/tab-storage.js";
import { MatchBase } from "./match.js";

/**
 * @typedef {object} ServerState docs/api.md describes it
 * @property {"race" | "paired" | "daily" | "ranked"} kind
 * @property {import("../../core/rules.js").Rules} rules
 * @property {number | null} seconds
 * @property {number} round
 * @property {number} now
 * @property {number | null} starts_at
 * @property {number | null} deadline
 * @property {import("../../core/race.js").Result | null} result
 * @property {{board: string, score: number, number: number, wins: number, offers: boolean, name: string | null}[]} seats
 * @property {number | null} you
 * @property {string} start
 * @property {[string, number, number][]} turns
 * @property {boolean} refused
 */

/** @typedef {{type: "resign" | "rematch", round: number}} PendingRequest */

// Time enough for a reload, which is not worth a notice.
const AWAY_AFTER = 1500;

export class OnlineMatch extends MatchBase {
  /** @type {ServerState | undefined} */
  #serverState;
  /** The boards that this page only follows, by the server's seat. @type {Game[]} */
  #followed = [];
  /** A resignation or a rematch that the server has yet to answer. @type {PendingRequest | null} */
  #request = null;
  #awayTimer = 0;
  #own;

  /** @param {string} id @param {AbortSignal} signal */
  constructor(id, signal) {
    super();
    this.id = id;
    const { match, type, round } = readForTab("pending-request") ?? {};
    if (match === id) this.#request = { type, round };
    this.#own = new RefereedGame(id, signal, this.listeners, {
      state: (state, returning) => this.#takeState(state, returning),
      news: (message) => this.#hear(message),
      trouble: () => this.#tellTrouble(),
    });
    signal.addEventListener("abort", () => clearTimeout(this.#awayTimer));
    // A race is kept as it is left too, and again if the player comes back to finish it.
    signal.addEventListener(
      "abort",
      () => this.state?.kind === "race" && !this.state.result && this.keepGame(),
    );
  }

  /** @param {number} _seat @param {string} move */
  move(_seat, move) {
    if (!this.#request) this.#own.move(move);
  }

  resign() {
    this.#ask("resign");
  }

  rematch() {
    this.#ask("rematch");
  }

  retry() {
    this.#own.connection.connect();
  }

  keepGame() {
    return this.#own.keep();
  }

  /** The server has paired the player with someone who has yet to connect. */
  get awaitsStranger() {
    return Boolean(this.state?.paired && !this.state.round && !this.state.result);
  }

  /** The player has gone to another screen. @returns the key of what to tell them; "" if nothing */
  leave() {
    const { state } = this;
    const wasResigning = this.#request?.type === "resign";
    this.#keepRequest(null);
    if (wasResigning) return "online.notEnded";
    const isOwnOpenRace = state?.kind === "race" && !state.result && state.seats[0].here;
    if (!isOwnOpenRace || this.awaitsStranger) return "";
    return state.round ? "race.goesOn" : "race.invited";
  }

  /** @param {PendingRequest["type"]} type */
  #ask(type) {
    const request = { type, round: this.#serverState?.round ?? 0 };
    this.#keepRequest(request);
    this.#own.connection.ask(request);
    this.#tellTrouble();
  }

  /** Stores the request, so that it survives a lost connection and a reload. @param {PendingRequest | null} request */
  #keepRequest(request) {
    this.#request = request;
    writeForTab("pending-request", request && { ...request, match: this.id });
  }

  #tellTrouble() {
    const { trouble } = this.#own.connection;
    const waits = trouble && this.#request && !FINAL_TROUBLES.includes(trouble);
    this.listeners.tell({
      kind: "trouble",
      key: waits ? `online.waits.${this.#request?.type}` : trouble,
    });
  }

  /** @param {any} message */
  #hear(message) {
    if (message.type === "moved") this.#takeMove(message);
    if (message.type === "presence") this.#takePresence(message.away);
  }

  /** @param {number[]} seats */
  #takePresence(seats) {
    const away = seats.map((seat) => this.#swap(seat));
    const show = (/** @type {number[]} */ places) => {
      this.away = places;
      this.listeners.tell({ kind: "presence" });
    };
    show(away.filter((place) => this.away.includes(place)));
    clearTimeout(this.#awayTimer);
    this.#awayTimer = setTimeout(() => show(away), AWAY_AFTER);
  }

  /** Converts between the server's seats and the page's, where the player's own is 0. @param {number} seat */
  #swap(seat) {
    return this.#serverState?.you === 1 ? 1 - seat : seat;
  }

  /** @param {{seat: number, number: number, move: string, cell: number, value: number}} moved */
  #takeMove(moved) {
    const game = this.#followed[moved.seat];
    const step = moved.value && game.play(moved);
    if (step)
      this.listeners.tell({ kind: "moved", seat: this.#swap(moved.seat), step, score: game.score });
  }

  /** @param {ServerState} serverState @param {boolean} returning */
  #takeState(serverState, returning) {
    const { rules, seats, you, round, result } = serverState;
    this.#serverState = serverState;
    this.#followed = seats.map(
      ({ board, score }) => new Game(rules, { board: asBoard(board), score }),
    );
    this.#publish(serverState);
    if (you === null) return;

    const request = this.#request;
    const granted = request?.type === "resign" ? result : seats[you].offers;
    if (request && (granted || request.round !== round)) this.#keepRequest(null);
    else if (request && returning) this.#own.connection.ask(request);
  }

  /** @param {ServerState} serverState */
  #publish({ kind, rules, seconds, round, starts_at, deadline, result, seats, you, turns }) {
    const paired = kind === "paired";
    /** @param {number} place */
    const nameOf = (place) => {
      if (you === null) return t("race.player", { number: place + 1 });
      if (paired && place) return seats[this.#swap(place)].name ?? t("anyone.unnamed");
      return t(kind !== "race" && !paired ? "score" : place ? "race.friend" : "race.you");
    };
    const offers = (/** @type {number} */ place) =>
      you !== null && seats[this.#swap(place)]?.offers;
    this.setState({
      kind: paired ? "race" : kind,
      paired,
      rules,
      seconds,
      day: new Date(1000 * (starts_at ?? 0)).toISOString().slice(0, 10),
      round,
      invited: !round && you !== 0,
      seats: seats.map((_, place) => {
        const { board, score, wins } = seats[this.#swap(place)];
        const here = you !== null && !place;
        return {
          name: nameOf(place),
          board: asBoard(board),
          score,
          wins,
          here,
          hasMoves: turns.length > 0,
        };
      }),
      startsAt: this.#own.connection.localTime(starts_at),
      endsAt: round ? this.#own.connection.localTime(deadline) : Infinity,
      result: result && {
        ...result,
        winner: result.winner === null ? null : this.#swap(result.winner),
      },
      rematch: offers(0) ? "asked" : offers(1) ? "offered" : "",
    });
  }
}

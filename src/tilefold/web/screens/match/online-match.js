// A game that the server referees: a race, the daily challenge, or a ranked game.

import { Game } from "../../core/game.js";
import { asBoard } from "../../core/played-board.js";
import { keepMatchGame } from "../../services/keep-game.js";
import { Connection, FINAL_TROUBLES } from "../../services/match-connection.js";
import { t } from "../../services/messages.js";
import { ownGame, PendingMoves } from "../../services/pending-moves.js";
import { player, rememberPlayer } from "../../services/player.js";
import { readForTab, writeForTab } from "../../services/storage/tab-storage.js";
import { MatchBase } from "./match.js";

/**
 * @typedef {object} ServerState docs/api.md describes it
 * @property {"race" | "daily" | "ranked"} kind
 * @property {import("../../core/rules.js").Rules} rules
 * @property {number} round
 * @property {number} now
 * @property {number | null} starts_at
 * @property {number | null} deadline
 * @property {import("../../core/race.js").Result | null} result
 * @property {{board: string, score: number, number: number, wins: number, offers: boolean}[]} seats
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
  /** @type {PendingMoves | undefined} */
  #own;
  /** The boards that this page only follows, by the server's seat. @type {Game[]} */
  #followed = [];
  /** A resignation or a rematch that the server has yet to answer. @type {PendingRequest | null} */
  #request = null;
  #awayTimer = 0;
  #connection;

  /** @param {string} id @param {AbortSignal} signal */
  constructor(id, signal) {
    super();
    this.id = id;
    const { match, type, round } = readForTab("wish") ?? {};
    if (match === id) this.#request = { type, round };
    this.#connection = new Connection(id, signal, {
      message: (message, returning) => this.#hear(message, returning),
      trouble: () => this.#tellTrouble(),
    });
    signal.addEventListener("abort", () => clearTimeout(this.#awayTimer));
    // A race is kept as it is left too, and again if the player comes back to finish it.
    signal.addEventListener(
      "abort",
      () => this.#serverState?.kind === "race" && !this.#serverState.result && this.keepGame(),
    );
  }

  /** @param {number} _seat @param {string} move */
  move(_seat, move) {
    const { state } = this;
    if (this.#connection.trouble || this.#request || !state?.round || state.result) return;
    if (Date.now() >= state.startsAt) this.#own?.move(move);
  }

  resign() {
    this.#ask("resign");
  }

  rematch() {
    this.#ask("rematch");
  }

  retry() {
    this.#connection.connect();
  }

  async keepGame() {
    const [game, serverState] = [this.#own?.game, this.#serverState];
    return serverState && game?.played
      ? keepMatchGame(game, serverState.kind, `${this.id}/${serverState.round}`)
      : "";
  }

  /** For when the player leaves. @returns whether a resignation had still to be answered */
  dropRequest() {
    const request = this.#request;
    this.#keepRequest(null);
    return request?.type === "resign";
  }

  /** @param {PendingRequest["type"]} type */
  #ask(type) {
    const request = { type, round: this.#serverState?.round ?? 0 };
    this.#keepRequest(request);
    this.#connection.ask(request);
    this.#tellTrouble();
  }

  /** It outlasts a break, and a reload during one. @param {PendingRequest | null} request */
  #keepRequest(request) {
    this.#request = request;
    writeForTab("wish", request && { ...request, match: this.id });
  }

  #tellTrouble() {
    const { trouble } = this.#connection;
    const waits = trouble && this.#request && !FINAL_TROUBLES.includes(trouble);
    this.listeners.tell({
      kind: "trouble",
      key: waits ? `online.waits.${this.#request?.type}` : trouble,
    });
  }

  /** @param {any} message @param {boolean} returning */
  #hear(message, returning) {
    if (message.type === "state") this.#takeState(message, returning);
    if (message.type === "moved") this.#takeMove(message);
    if (message.type === "presence") this.#takePresence(message.away);
    if (message.code === "unknown" && player().race === this.id) rememberPlayer({ race: "" });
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

  /** The player's own seat is shown first. It maps both ways. @param {number} seat */
  #swap(seat) {
    return this.#serverState?.you === 1 ? 1 - seat : seat;
  }

  /** @param {{seat: number, number: number, move: string, cell: number, value: number}} moved */
  #takeMove(moved) {
    if (moved.seat === this.#serverState?.you) return this.#own?.confirm(moved);
    const game = this.#followed[moved.seat];
    const step = moved.value && game.play(moved);
    if (step)
      this.listeners.tell({ kind: "moved", seat: this.#swap(moved.seat), step, score: game.score });
  }

  /** @param {ServerState} serverState @param {boolean} returning */
  #takeState(serverState, returning) {
    const { kind, rules, seats, you, round, result } = serverState;
    const before = this.#serverState;
    this.#serverState = serverState;
    this.#followed = seats.map(
      ({ board, score }) => new Game(rules, { board: asBoard(board), score }),
    );
    const game = ownGame(serverState);
    this.#publish(serverState);
    if (you === null) return;

    this.#own ??= new PendingMoves(game, this.listeners, (number, move) =>
      this.#connection.move(this.#serverState?.round ?? 0, number, move),
    );
    // Moves that a break has swallowed were made at a frozen board, and are not sent again.
    const stale = returning || serverState.refused || result || round !== before?.round;
    this.#own.resync(game, seats[you].number, !stale);
    this.#own.slideAhead();
    const request = this.#request;
    const granted = request?.type === "resign" ? result : seats[you].offers;
    if (request && (granted || request.round !== round)) this.#keepRequest(null);
    else if (request && returning) this.#connection.ask(request);
    if (kind === "race" && (!result || player().race === this.id))
      rememberPlayer({ race: result ? "" : this.id });
    if (result && !before?.result) this.keepGame();
  }

  /** @param {ServerState} serverState */
  #publish({ kind, rules, round, starts_at, deadline, result, seats, you, turns }) {
    /** @param {number} place */
    const nameOf = (place) => {
      if (you === null) return t("race.player", { number: place + 1 });
      return t(kind !== "race" ? "score" : place ? "race.friend" : "race.you");
    };
    const offers = (/** @type {number} */ place) =>
      you !== null && seats[this.#swap(place)]?.offers;
    this.setState({
      kind,
      rules,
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
      startsAt: this.#connection.localTime(starts_at),
      endsAt: round ? this.#connection.localTime(deadline) : Infinity,
      result: result && {
        ...result,
        winner: result.winner === null ? null : this.#swap(result.winner),
      },
      rematch: offers(0) ? "asked" : offers(1) ? "offered" : "",
    });
  }
}

// A game that the server referees: a race, the daily challenge, or a ranked game.

import { parseBoard } from "../../core/board.js";
import { Game } from "../../core/game.js";
import { keepMatchGame } from "../../services/keep-game.js";
import { t } from "../../services/messages.js";
import { player, rememberPlayer } from "../../services/player.js";
import { Connection } from "./connection.js";
import { MatchBase } from "./match.js";
import { PendingMoves } from "./pending-moves.js";

/** @import {Board} from "../../core/board.js" */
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

export class OnlineMatch extends MatchBase {
  /** @type {ServerState | undefined} */
  #told;
  /** @type {PendingMoves | undefined} */
  #own;
  /** The boards that this page only follows, by the server's seat. @type {Game[]} */
  #followed = [];
  #connected = false;
  #databaseAway = false;
  /** A resignation or a rematch that the server has yet to answer. @type {object | null} */
  #wish = null;
  #connection;

  /** @param {string} id @param {AbortSignal} signal */
  constructor(id, signal) {
    super();
    this.id = id;
    this.#connection = new Connection(id, signal, {
      message: (message) => this.#hear(message),
      lost: () => {
        this.#connected = false;
        this.listeners.tell({
          kind: "trouble",
          key: this.#databaseAway ? "server.database" : "online.lost",
        });
      },
    });
    // A race is kept as it is left too, and again if the player comes back to finish it.
    signal.addEventListener(
      "abort",
      () => this.#told?.kind === "race" && !this.#told.result && this.keepGame(),
    );
  }

  /** @param {number} _seat @param {string} move */
  move(_seat, move) {
    const { state } = this;
    if (state?.round && !state.result && Date.now() >= state.startsAt) this.#own?.move(move);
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
    const [game, told] = [this.#own?.game, this.#told];
    return told && game?.played ? keepMatchGame(game, told.kind, `${this.id}/${told.round}`) : "";
  }

  /** @param {"resign" | "rematch"} type */
  #ask(type) {
    this.#wish = { type, round: this.#told?.round };
    this.#send(this.#wish);
  }

  /** Until the server has said where things stand, messages wait. @param {object} message */
  #send(message) {
    if (this.#connected) this.#connection.send(message);
  }

  /** @param {any} message */
  #hear(message) {
    if (message.type === "state") this.#takeState(message);
    if (message.type === "moved") this.#takeMove(message);
    if (message.type !== "error") return;
    this.#databaseAway = message.code === "database";
    if (message.code !== "unknown") return;
    if (player().race === this.id) rememberPlayer({ race: "" });
    this.#connection.close();
    this.listeners.tell({ kind: "trouble", key: "server.unknown" });
  }

  /** The player's own seat is shown first. It maps both ways. @param {number} seat */
  #swap(seat) {
    return this.#told?.you === 1 ? 1 - seat : seat;
  }

  /** @param {{seat: number, number: number, move: string, cell: number, value: number}} moved */
  #takeMove(moved) {
    if (moved.seat === this.#told?.you) return this.#own?.confirm(moved);
    const game = this.#followed[moved.seat];
    const step = moved.value && game.play(moved);
    if (step)
      this.listeners.tell({ kind: "moved", seat: this.#swap(moved.seat), step, score: game.score });
  }

  /** @param {ServerState} told */
  #takeState(told) {
    const { kind, rules, seats, you, round, result } = told;
    const before = this.#told;
    const returning = !this.#connected;
    this.#told = told;
    this.#connected = true;
    this.#databaseAway = false;
    this.#followed = seats.map(
      ({ board, score }) => new Game(rules, { board: asBoard(board), score }),
    );
    const game = new Game(rules, { board: asBoard(told.start) });
    for (const [move, cell, value] of told.turns) game.play({ move, cell, value });
    this.#publish(told);
    if (you === null) return;

    this.#own ??= new PendingMoves(game, this.listeners, (number, move) =>
      this.#send({ type: "move", round: this.#told?.round, number, move }),
    );
    const stale = told.refused || result || round !== before?.round;
    this.#own.resync(game, seats[you].number, stale ? "drop" : returning ? "resend" : "keep");
    // The server takes a repeated wish as one, and refuses one from an earlier round.
    if (returning && this.#wish) this.#send(this.#wish);
    else this.#wish = null;
    if (kind === "race" && (!result || player().race === this.id))
      rememberPlayer({ race: result ? "" : this.id });
    if (result && !before?.result) this.keepGame();
  }

  /** @param {ServerState} told */
  #publish({ kind, rules, round, now, starts_at, deadline, result, seats, you, turns }) {
    // The server's clock, as it was when the message left: never ahead of the truth.
    const local = (/** @type {number | null} */ time) =>
      time ? Date.now() + 1000 * (time - now) : Infinity;
    /** @param {number} place */
    const nameOf = (place) => {
      if (you === null) return t("race.player", { number: place + 1 });
      return t(kind !== "race" ? "score" : place ? "race.friend" : "race.you");
    };
    const offers = (/** @type {number} */ place) =>
      you !== null && seats[this.#swap(place)]?.offers;
    this.listeners.tell({ kind: "trouble", key: "" });
    this.setState({
      kind,
      rules,
      round,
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
      startsAt: local(starts_at),
      endsAt: round ? local(deadline) : Infinity,
      result: result && {
        ...result,
        winner: result.winner === null ? null : this.#swap(result.winner),
      },
      rematch: offers(0) ? "asked" : offers(1) ? "offered" : "",
    });
  }
}

/** @param {string} text */
const asBoard = (text) => /** @type {Board} */ (parseBoard(text));

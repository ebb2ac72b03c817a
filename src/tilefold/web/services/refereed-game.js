// The player's own game in whatever the server referees: a race, a room, a daily or a ranked game.
// It holds the connection, takes the server's state after every break, and keeps the finished game.

import { crc32 } from "../core/crc32.js";
import { Game, unpackTurn } from "../core/game.js";
import { asBoard } from "../core/played-board.js";
import { CLASSIC } from "../core/rules.js";
import { keepMatchGame } from "./keep-game.js";
import { Connection } from "./match-connection.js";
import { PendingMoves } from "./pending-moves.js";
import { keepRoomGame } from "./room-games.js";
import { steadyNow } from "./stopwatch.js";
import { countToday, dayOf } from "./streak.js";

/**
 * The player's part in a `state` or a `room` message. docs/api.md describes both.
 * @param {any} state
 */
function partIn({ type, kind = type, round, starts_at, result, ended, you, seats }) {
  const own = seats ? seats[you] && { seat: you, in_round: round > 0, ...seats[you] } : you;
  const over = Boolean(result || ended);
  return {
    origin: kind === "paired" ? "race" : kind,
    round,
    startsAt: starts_at,
    over,
    seat: own?.seat,
    number: own?.number ?? 0,
    tries: own?.tries,
    mayMove: Boolean(own?.in_round && !own.finished && !over),
  };
}

export class RefereedGame {
  #part = partIn({});
  #moves;
  #countedOn = NaN;
  /** The turns that the latest hello said were here already. @type {unknown[][]} */
  #knownTurns = [];

  /**
   * @param {string} id @param {AbortSignal} signal
   * @param {{tell: (event: import("./pending-moves.js").MoveEvent) => void}} board is told of own moves
   * @param {object} listener
   * @param {(state: any, returning: boolean) => void} listener.state draws it
   * @param {(message: any) => void} listener.news any other message
   * @param {(key: string) => void} listener.trouble
   * @param {object} [greeting] more fields for the hello
   */
  constructor(id, signal, board, listener, greeting) {
    this.id = id;
    this.listener = listener;
    this.#moves = new PendingMoves(new Game(CLASSIC, { seed: 0 }), board, (number, move) =>
      this.connection.move(this.#part.round, number, move),
    );
    const message = this.#hear.bind(this);
    const hello = () => ({ ...greeting, known_turns: this.#noteKnownTurns() });
    this.connection = new Connection(id, signal, { message, trouble: listener.trouble }, hello);
  }

  /** As far as the server has confirmed it. */
  get game() {
    return this.#moves.game;
  }

  /** @param {string} move */
  move(move) {
    const { connection } = this;
    if (connection.trouble || !this.#part.mayMove) return;
    if (steadyNow() < connection.localTime(this.#part.startsAt)) return;
    this.#moves.move(move);
    // Once a day, since counting reads the storage.
    if (this.#part.origin === "race" || this.#countedOn === dayOf(Date.now())) return;
    this.#countedOn = dayOf(Date.now());
    countToday();
  }

  /** @returns {Promise<string>} the game's id in My games, or "" if it has no moves */
  async keep() {
    const { id, game } = this;
    const { origin, round, seat } = this.#part;
    if (!game.played) return "";
    if (origin === "room") return keepRoomGame(game, { id, seat, round });
    return keepMatchGame(game, origin, `${id}/${round}`);
  }

  /** After a restart, a large room would wait for everyone's whole game to be sent again. */
  #noteKnownTurns() {
    const turns = this.game.turns.map((packed) => Object(unpackTurn(packed)));
    this.#knownTurns = turns.map(({ move, cell, value }) => [move, cell, value]);
    return { count: turns.length, crc32: crc32(JSON.stringify(this.#knownTurns)) };
  }

  /** @param {any} message @param {boolean} returning */
  #hear(message, returning) {
    if (message.turns) this.#takeState(message, returning);
    else if (message.type === "moved" && message.seat === this.#part.seat)
      this.#moves.confirm(message);
    else this.listener.news(message);
  }

  /** @param {any} state @param {boolean} returning */
  #takeState(state, returning) {
    const [before, part] = [this.#part, partIn(state)];
    const game = new Game(state.rules, { board: asBoard(state.start) });
    const turns = [...this.#knownTurns.slice(0, state.turns_left_out), ...state.turns];
    for (const [move, cell, value] of turns) game.play({ move, cell, value });
    const sameRound = part.round === before.round && part.seat === before.seat;
    // Moves that were lost in a break were made at a frozen board, and are not sent again.
    const goesOn = sameRound && part.tries === before.tries && part.mayMove;
    this.#part = part;
    this.#moves.resync(game, part.number, goesOn && !returning && !state.refused);
    this.listener.state(state, returning);
    this.#moves.slideAhead();
    if (part.over && !(sameRound && before.over)) this.keep();
  }
}

// The referee for races in this browser. Mirrors the outcomes in online/referee.py.

import { Game } from "./game.js";

/** @import {Step, Turn} from "./game.js" */
/** @typedef {{winner: number | null, reason: string}} Result */
/** @typedef {{turn: string | Turn, wait: number}} Plan a move or a recorded turn, and the milliseconds that it takes */
/** @typedef {(game: Game) => Plan | null} Opponent plays seat 1; null when it has no more to play */

const COUNTDOWN = 3000;

export class Race {
  /** @type {Result | null} */
  result = null;
  /** @type {Plan | null} */
  #plan = null;
  /** @type {Opponent | undefined} */
  #opponent;

  /**
   * @param {import("./rules.js").Rules} rules @param {number} seconds @param {number} now
   * @param {object} [more]
   * @param {Game[]} [more.games] where they do not begin with a new deal
   * @param {number[]} [more.thought] the milliseconds that each has spent on their next move
   * @param {Opponent} [more.opponent] in place of a second person
   */
  constructor(rules, seconds, now, { games, thought = [0, 0], opponent } = {}) {
    const { board } = new Game(rules);
    this.games = games ?? [new Game(rules, { board }), new Game(rules, { board })];
    this.start = now + COUNTDOWN;
    this.end = this.start + 1000 * seconds;
    this.movedAt = thought.map((time) => this.start - time);
    this.#opponent = opponent;
    this.#plan = opponent?.(this.games[1]) ?? null;
  }

  /** When something next happens by itself: the opponent's move, or the end. */
  get due() {
    const planned = this.movedAt[1] + (this.#plan?.wait ?? Infinity);
    return Math.min(Math.max(planned, this.start), this.end);
  }

  /** What a race that goes on from here needs, besides the games. @param {number} now */
  timesAt(now) {
    const time = Math.min(Math.max(this.start, now), this.end);
    return { seconds: (this.end - time) / 1000, thought: this.movedAt.map((at) => time - at) };
  }

  /** @param {number} seat @param {string | Turn} turn @param {number} now */
  move(seat, turn, now) {
    this.tick(now);
    if (this.result || now < this.start) return null;
    const [game, time] = [this.games[seat], Math.max(0, Math.round(now - this.movedAt[seat]))];
    const step = typeof turn === "string" ? game.move(turn, time) : game.play(turn);
    if (step) this.movedAt[seat] = now;
    if (game.won) this.result = { winner: seat, reason: "goal" };
    else if (this.games.every(({ over }) => over)) this.#endOnPoints("stuck");
    return step;
  }

  /**
   * Plays the opponent's moves that are due, each at its own time, so a late timer costs it nothing.
   * @param {number} now @returns {Step[]}
   */
  catchUp(now) {
    const steps = [];
    while (this.#plan && !this.result && this.due <= now) {
      const step = this.move(1, this.#plan.turn, this.due);
      if (step) steps.push(step);
      this.#plan = (step && this.#opponent?.(this.games[1])) ?? null;
    }
    this.tick(now);
    return steps;
  }

  /** @param {number} now */
  tick(now) {
    if (!this.result && now >= this.end) this.#endOnPoints("clock");
  }

  /** @param {number} seat */
  resign(seat) {
    this.result ??= { winner: 1 - seat, reason: "resigned" };
  }

  /** @param {string} reason */
  #endOnPoints(reason) {
    const [first, second] = this.games.map((game) => game.score);
    this.result = { winner: first === second ? null : Number(second > first), reason };
  }
}

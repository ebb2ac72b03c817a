// The referee for races in this browser. Mirrors the outcomes in online/referee.py.

import { Game } from "./game.js";

/** @typedef {{winner: number | null, reason: string}} Result */

const COUNTDOWN = 3000;

export class Race {
  /** @type {Result | null} */
  result = null;

  /**
   * @param {import("./rules.js").Rules} rules @param {number} seconds @param {number} now
   * @param {Game[]} [games] those of a race that was paused
   */
  constructor(rules, seconds, now, games) {
    const { board } = new Game(rules);
    this.games = games ?? [new Game(rules, { board }), new Game(rules, { board })];
    this.start = now + COUNTDOWN;
    this.end = this.start + 1000 * seconds;
    this.movedAt = [this.start, this.start];
  }

  /** @param {number} seat @param {string} move @param {number} now */
  move(seat, move, now) {
    this.tick(now);
    if (this.result || now < this.start) return null;
    const step = this.games[seat].move(move, Math.max(0, now - this.movedAt[seat]));
    if (step) this.movedAt[seat] = now;
    if (this.games[seat].won) this.result = { winner: seat, reason: "goal" };
    else if (this.games.every((game) => game.over)) this.#endOnPoints("stuck");
    return step;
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

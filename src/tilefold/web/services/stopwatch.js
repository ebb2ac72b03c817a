// The time spent on the next move. It reads the steady clock, which no one can set.

export class Stopwatch {
  #counted = 0;
  /** @type {number | null} */
  #since = null;

  get running() {
    return this.#since !== null;
  }

  /** In whole milliseconds. */
  get time() {
    return Math.round(this.#counted + (this.#since === null ? 0 : performance.now() - this.#since));
  }

  /** @param {number} time @param {boolean} [running] */
  set(time, running = this.running) {
    this.#counted = time;
    this.#since = running ? performance.now() : null;
  }
}

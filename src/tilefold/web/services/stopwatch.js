// The steady clock, which no one can set, and the time spent on the next move.

/** Like Date.now(), but it does not jump when the device's clock is set. */
export const steadyNow = () => Math.round(performance.timeOrigin + performance.now());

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

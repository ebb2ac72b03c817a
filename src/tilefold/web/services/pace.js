// Doing something so many times a second.

// At the top speed, the page gets a turn to draw and take input this often.
const PAUSE_EVERY = 12;

export class Pace {
  rate = 4;
  /** The milliseconds to wait for the next step, in place of the rate. @type {(() => number) | null} */
  gap = null;
  #running = new AbortController();

  /**
   * @param {(signal: AbortSignal) => boolean | Promise<boolean>} step false ends the run
   * @param {() => void} [onChange] called when it starts or stops
   */
  constructor(step, onChange = () => {}) {
    this.step = step;
    this.onChange = onChange;
    this.#running.abort();
  }

  get running() {
    return !this.#running.signal.aborted;
  }

  stop() {
    if (!this.running) return;
    this.#running.abort();
    this.onChange();
  }

  async start() {
    if (this.running) return;
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.onChange();
    let due = performance.now();
    let paused = due;
    while (!signal.aborted) {
      if (!(await this.step(signal)) && !signal.aborted) this.stop();
      const now = performance.now();
      due = Math.max(due + (this.gap?.() ?? 1000 / this.rate), now - PAUSE_EVERY);
      if (due <= now && now - paused < PAUSE_EVERY) continue;
      await new Promise((resolve) => setTimeout(resolve, due - now));
      paused = performance.now();
    }
  }
}

// The connection to a match. It comes back by itself after any break.

import { player } from "../../services/player.js";
import { socketTo } from "../../services/server.js";

const FIRST_RETRY = 250;
const LAST_RETRY = 3000;
// A connection can die with no sign, as when a phone changes networks.
const CHECK_EVERY = 5000;

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #retry = FIRST_RETRY;
  #silentChecks = 0;
  #timer = 0;

  /**
   * @param {string} match @param {AbortSignal} signal
   * @param {{message: (message: any) => void, lost: () => void}} listener
   */
  constructor(match, signal, listener) {
    this.match = match;
    this.listener = listener;
    signal.addEventListener("abort", () => this.close());
    this.connect();
  }

  /** Dropped while there is no connection. @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
  }

  connect() {
    this.close();
    const socket = socketTo(`matches/${encodeURIComponent(this.match)}/socket`);
    this.#socket = socket;
    socket.onopen = () => this.send({ type: "hello", token: player().token });
    socket.onclose = () => this.#reconnect();
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#silentChecks = 0;
      if (message.type === "state") this.#retry = FIRST_RETRY;
      this.listener.message(message);
    };
    this.#silentChecks = 0;
    this.#check();
  }

  #check() {
    if (this.#silentChecks > 2) return this.#reconnect();
    if (this.#silentChecks++) this.send({ type: "ping" });
    this.#timer = setTimeout(() => this.#check(), CHECK_EVERY);
  }

  #reconnect() {
    this.close();
    // Spread out, so that a restarted server is not met by everyone at once.
    this.#timer = setTimeout(() => this.connect(), this.#retry * (0.5 + Math.random()));
    this.#retry = Math.min(2 * this.#retry, LAST_RETRY);
    this.listener.lost();
  }
}

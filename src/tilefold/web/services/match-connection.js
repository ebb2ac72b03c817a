// The connection to a match or a room. It comes back by itself after any break, and tells when the
// server is not answering, so that nothing is done unseen.

import { isMatchId } from "../core/checks.js";
import { Refusal } from "../core/refusal.js";
import { noteSignedOut, ownToken } from "./player.js";
import { ask, socketTo } from "./server.js";
import { steadyNow } from "./stopwatch.js";

// The longest waits before another try, in milliseconds. A restart is over within the first minute.
const QUICK_RETRY = 500;
const QUICK_FOR = 60_000;
const SLOW_RETRY = 1500;
// A server that refuses is up but in trouble, so it is asked less often.
const RETRY_IF_REFUSED = 3000;
// A connection can die with no sign, as when a phone changes networks.
const CHECK_EVERY = 5000;
// An answer that takes this much longer than the quickest has taken means a frozen board.
const STALLED_AFTER = 2000;
const SLOWEST_LINK = 1500;

const STATES = ["state", "room"];
const ANSWERS = [...STATES, "moved", "error"];
/** Errors that reconnecting would not fix. */
export const FINAL_TROUBLES = [
  "server.unknown",
  "server.banned",
  "server.signed_out",
  "server.spent",
];

export class Connection {
  /** Why requests cannot be made now, as a message's key; "" when they can. */
  trouble = "online.connecting";
  /** @type {WebSocket | undefined} */
  #socket;
  /** When the present break began; 0 if there is none. */
  #lostAt = 0;
  /** Aborted when the socket, or the wait for the next one, is given up. */
  #attempt = new AbortController();
  #silentChecks = 0;
  #checkTimer = 0;
  #answerTimer = 0;
  #greetedAt = 0;
  #roundTrip = SLOWEST_LINK;
  /** The server's clock less this one, in milliseconds: never ahead of the truth. */
  #offset = 0;
  #lastError = "";
  #token = "";

  /**
   * @param {string} match @param {AbortSignal} signal
   * @param {{message: (message: any, returning: boolean) => void, trouble: (key: string) => void}} listener
   *   `returning` marks the first state on a new connection
   * @param {() => object} greeting gives more fields for the hello
   */
  constructor(match, signal, listener, greeting) {
    if (!isMatchId(match)) throw new Refusal("server.unknown");
    this.match = match;
    this.listener = listener;
    this.greeting = greeting;
    signal.addEventListener("abort", () => this.close());
    this.connect();
  }

  /** A request that the server will answer. @param {object} message @returns whether it left */
  ask(message) {
    if (this.trouble) return false;
    this.#send(message);
    this.#answerTimer ||= setTimeout(() => this.#tell("online.stalled"), this.#timeout);
    return true;
  }

  /** A hung server finds the move waiting when it wakes, and must not play it then.
   * @param {number} round @param {number} number @param {string} move */
  move(round, number, move) {
    const expires = (steadyNow() + this.#offset + this.#timeout) / 1000;
    this.ask({ type: "move", round, number, move, expires });
  }

  /** One of the server's times, as steadyNow() would give it. @param {number | null} time */
  localTime(time) {
    return time ? 1000 * time - this.#offset : Infinity;
  }

  close() {
    this.#attempt.abort();
    this.#attempt = new AbortController();
    clearTimeout(this.#checkTimer);
    this.#stopWaiting();
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
  }

  connect() {
    this.close();
    const socket = socketTo(`matches/${this.match}/socket`);
    this.#socket = socket;
    socket.onopen = async () => {
      this.#token = await ownToken().catch(() => "");
      if (socket !== this.#socket) return;
      if (!this.#token) return socket.close();
      this.#greetedAt = steadyNow();
      this.#send({ type: "hello", token: this.#token, presence: true, ...this.greeting() });
    };
    socket.onclose = () => this.#reconnect();
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#silentChecks = 0;
    this.#check();
  }

  get #timeout() {
    return STALLED_AFTER + this.#roundTrip;
  }

  /** @param {any} message */
  #hear(message) {
    this.#silentChecks = 0;
    // The steady clock may stand still while the device sleeps, and must then be set afresh.
    if (message.type === "pong" && steadyNow() < this.localTime(message.now) - STALLED_AFTER)
      return this.#reconnect();
    const isState = STATES.includes(message.type);
    const returning = isState && this.#greetedAt > 0;
    if (returning) {
      this.#roundTrip = Math.max(0, Math.min(this.#roundTrip, steadyNow() - this.#greetedAt));
      this.#greetedAt = 0;
      this.#lostAt = 0;
    }
    if (isState) this.#offset = 1000 * message.now - steadyNow();
    if (ANSWERS.includes(message.type)) {
      this.#stopWaiting();
      this.#lastError = message.type === "error" ? `server.${message.code}` : "";
      if (!this.#lastError) this.#tell("");
    }
    this.listener.message(message, returning);
    if (message.code === "signed_out") noteSignedOut(this.#token);
    if (!FINAL_TROUBLES.includes(this.#lastError)) return;
    this.close();
    this.#tell(this.#lastError);
  }

  /** @param {string} trouble */
  #tell(trouble) {
    if (trouble === this.trouble) return;
    this.trouble = trouble;
    this.listener.trouble(trouble);
  }

  #stopWaiting() {
    clearTimeout(this.#answerTimer);
    this.#answerTimer = 0;
  }

  /** @param {object} message */
  #send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #check() {
    if (this.#silentChecks > 2) return this.#reconnect();
    if (this.#silentChecks++) this.#send({ type: "ping" });
    this.#checkTimer = setTimeout(() => this.#check(), CHECK_EVERY);
  }

  /** After many sockets have failed, browsers delay the next by seconds. A failed request is free. */
  #connectIfServerIsUp() {
    const { signal } = this.#attempt;
    ask("health", { signal }).then(
      () => signal.aborted || this.connect(),
      () => signal.aborted || this.#reconnect(),
    );
  }

  #reconnect() {
    this.close();
    this.#lostAt ||= steadyNow();
    const usual = steadyNow() < this.#lostAt + QUICK_FOR ? QUICK_RETRY : SLOW_RETRY;
    // Spread out, so that a restarted server is not met by everyone at once.
    const wait = (this.#lastError ? RETRY_IF_REFUSED : usual) * (0.5 + Math.random() / 2);
    this.#checkTimer = setTimeout(() => this.#connectIfServerIsUp(), wait);
    this.#tell(this.#lastError === "server.database" ? this.#lastError : "online.lost");
  }
}

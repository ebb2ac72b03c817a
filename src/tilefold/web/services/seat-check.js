// Whether whoever is at this device is known to be the guest whose seat it has. Schools share devices.

import { readForTab, writeForTab } from "./storage/tab-storage.js";

/** @import {RoomState} from "./room-messages.js" */

// In seconds with no new round. After a lesson, the same tab may be in other hands.
const HOLDS_FOR = 3600;

/** For when someone types a code, since they may be the next pupil. */
export const forgetSeatCheck = () => writeForTab("seat", null);

export class SeatCheck {
  /** "same" once they have said so, or taken the seat here. @type {"unasked" | "same" | "other"} */
  answer = "unasked";
  /** @type {RoomState | null} */
  #state = null;

  /** @param {string} room @param {() => void} onAnswer */
  constructor(room, onAnswer) {
    this.room = room;
    this.onAnswer = onAnswer;
  }

  /** @param {RoomState | null} before @param {RoomState} state */
  follow(before, state) {
    const { you, now, round, ended, tries, role } = state;
    this.#state = state;
    if (!you) return;
    const isNewSeat = before && you.seat !== before.you?.seat;
    if (isNewSeat && (this.answer === "other" || !before.you || before.claim)) return this.#note();
    if (this.answer === "other") return;
    const last = readForTab("seat");
    const holds = last?.room === this.room && last.seat === you.seat && now - last.at < HOLDS_FOR;
    // Nobody hands a device over in the middle of their own race.
    const isRacing = !ended && !tries && you.number > 0;
    this.answer = role === "host" || holds || isRacing ? "same" : "unasked";
    if (this.answer === "same" && round !== before?.round) this.#note();
  }

  /** @param {SeatCheck["answer"]} answer */
  give(answer) {
    forgetSeatCheck();
    this.answer = answer;
    if (answer === "same") this.#note();
    this.onAnswer();
  }

  #note() {
    this.answer = "same";
    writeForTab("seat", { room: this.room, seat: this.#state?.you?.seat, at: this.#state?.now });
  }
}

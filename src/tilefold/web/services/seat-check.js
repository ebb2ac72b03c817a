// Whether the person at this device has confirmed that its seat in a room is theirs.
// Schools share devices, so it may be another pupil's.

import { readForTab, writeForTab } from "./storage/tab-storage.js";

/** @import {RoomState} from "./room-messages.js" */

// With no new round for this long, the question is asked again: the next class may have the tab.
const VALID_SECONDS = 3600;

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
    const isStillValid =
      last?.room === this.room && last.seat === you.seat && now - last.at < VALID_SECONDS;
    // Nobody hands a device over in the middle of their own race.
    const isRacing = !ended && !tries && you.number > 0;
    this.answer = role === "host" || isStillValid || isRacing ? "same" : "unasked";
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

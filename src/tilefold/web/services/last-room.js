// The room that this browser was last a member of, for the way back to it.

import { isMatchId, isTime } from "../core/checks.js";
import { read, write, writeText } from "./storage/local.js";

// A room stays open for a week, but after a day the way back is only clutter.
const OFFERED_FOR = 86_400_000;

/** @returns {string} its id, or "" */
export function lastRoom() {
  const room = read("room", ({ id, at }) => isMatchId(id) && isTime(at) && { id, at });
  return room && Date.now() - room.at < OFFERED_FOR ? room.id : "";
}

/** @param {string} id */
export const rememberRoom = (id) => write("room", { id, at: Date.now() });

/** @param {string} id */
export const forgetRoom = (id) => lastRoom() === id && writeText("room", null);

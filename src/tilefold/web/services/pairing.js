// Finding someone to race: a person who waits on this server, or else the nearest rival.

import { Refusal } from "../core/refusal.js";
import { nearestLevel } from "./ladder.js";
import { addressOf } from "./navigation.js";
import { askAsPlayer } from "./player.js";

export const WAIT_FOR_A_PERSON = 5000;
const ASK_EVERY = 500;
// Milliseconds to wait for the answer to leaving the queue, which may bring a last-moment pairing.
const LAST_ANSWER_WITHIN = 1000;

/** @param {number} milliseconds @returns {Promise<null>} */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds, null));

export const nearestRivalAddress = () =>
  addressOf("/race", { rival: "computer", level: nearestLevel() });

/** @param {AbortSignal} signal @returns {Promise<string | null>} the race's id */
async function askForPerson(signal) {
  const end = performance.now() + WAIT_FOR_A_PERSON;
  try {
    while (performance.now() < end && !signal.aborted) {
      const { id } = await askAsPlayer("POST", "pairing");
      if (id) return id;
      await pause(Math.min(ASK_EVERY, end - performance.now()));
    }
    return (await askAsPlayer("DELETE", "pairing")).id;
  } catch (error) {
    // Without the server, there is still a rival.
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/** @param {AbortSignal} signal @returns {Promise<string>} the race's address */
export async function findRaceWithAnyone(signal) {
  const id = await Promise.race([
    askForPerson(signal),
    pause(WAIT_FOR_A_PERSON + LAST_ANSWER_WITHIN),
  ]);
  return id ? `#/match/${id}` : nearestRivalAddress();
}

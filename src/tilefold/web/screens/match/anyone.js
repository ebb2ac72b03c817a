// Finding someone to race: a person who waits on this server, or else the nearest rival.

import { Refusal } from "../../core/refusal.js";
import { nearestLevel } from "../../services/ladder.js";
import { t } from "../../services/messages.js";
import { addressOf, redirect } from "../../services/navigation.js";
import { askAsPlayer } from "../../services/player.js";
import { h } from "../../widgets/dom.js";
import { card, column, heading, note } from "../../widgets/layout.js";

export const WAIT_FOR_A_PERSON = 5000;
const ASK_EVERY = 500;
// The server tells whether the last moment brought someone. One that hangs is not waited for.
const LAST_ANSWER_WITHIN = 1000;

/** @param {number} milliseconds @returns {Promise<null>} */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds, null));

export const raceNearestRival = () =>
  redirect(addressOf("/race", { rival: "computer", level: nearestLevel() }));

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

export const lookingCard = () =>
  card(h("h2", { role: "status" }, t("anyone.looking")), note(t("anyone.otherwise")));

/** @param {HTMLElement} root @param {AbortSignal} signal */
export function findAnyone(root, signal) {
  root.append(column("anyone", heading(t("compete.race"), "#/compete"), lookingCard()));
  Promise.race([askForPerson(signal), pause(WAIT_FOR_A_PERSON + LAST_ANSWER_WITHIN)]).then((id) => {
    if (signal.aborted) return;
    if (id) redirect(`#/match/${id}`);
    else raceNearestRival();
  });
}

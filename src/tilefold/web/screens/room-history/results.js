// The results of one of a room's terms. docs/api.md describes them.

import { askAsPlayer } from "../../services/player.js";
import { placeOf } from "../../services/room-messages.js";
import { reworded } from "../../services/rooms.js";

/**
 * @typedef {{rank: number | null, seat: number, name: string | null, points: number, wins: number}} Member
 * @typedef {{round: number, began: number, places: number[][]}} Round
 * @typedef {{room: string, title: string, term: number, terms: number, members: Member[], rounds: Round[]}} Results
 */

/** @param {string} room @param {number} term anything but a term's number means the present one @returns {Promise<Results>} */
export async function loadResults(room, term) {
  const route = `rooms/${encodeURIComponent(room)}/history${term > 0 ? `?term=${term}` : ""}`;
  const refuse = reworded({ "server.unknown": "room.gone", "server.refused": "room.hostOnly" });
  const results = await askAsPlayer("GET", route).catch(refuse);
  return { ...results, room, term: term > 0 ? term : results.terms };
}

/** Undefined if they did not play. @param {Round} round @param {number} seat */
export function placeIn({ places }, seat) {
  const line = places.find((place) => place[1] === seat);
  return line && placeOf(line);
}

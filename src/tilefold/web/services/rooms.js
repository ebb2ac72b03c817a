// The rooms that the player is in, and bringing their games from there into My games.

import { isCount } from "../core/game.js";
import { readRecord } from "../core/record.js";
import { Refusal } from "../core/refusal.js";
import { plainDigits } from "./digits.js";
import { askAsPlayer, knownToken } from "./player.js";
import { keepRoomGame, noteOpenRooms, notePresentSeat } from "./room-games.js";
import { ask } from "./server.js";
import { hasServer } from "./site.js";
import { read, write } from "./storage/local.js";

/**
 * As docs/api.md describes it.
 * @typedef {object} OwnRoom
 * @property {string} id
 * @property {string} title
 * @property {string} opened
 * @property {number} seat
 * @property {string | null} name
 * @property {number} round
 * @property {number | null} round_ends
 * @property {boolean} closed
 * @property {number} expires
 */

/** @returns {Promise<OwnRoom[]>} */
export const ownRooms = async () =>
  hasServer && (await knownToken()) ? (await askAsPlayer("GET", "rooms")).rooms : [];

/** @param {string} typed @param {AbortSignal} signal @returns {Promise<string>} the room's id */
export async function roomWithCode(typed, signal) {
  const code = plainDigits(typed).replace(/[\s-]/g, "");
  if (!/^\d{6}$/.test(code)) throw new Refusal("room.badCode");
  const refuse = reworded({
    "server.unknown": "room.noSuchCode",
    "server.limited": "room.tooManyCodes",
  });
  return (await ask(`room-codes/${code}`, { signal }).catch(refuse)).id;
}

/** Throws a server's refusal again in the room's own words. @param {Record<string, string>} keys */
export const reworded = (keys) => (/** @type {Refusal} */ error) => {
  throw error.key in keys ? new Refusal(keys[error.key]) : error;
};

/** The last round that has been fetched, by room and seat. @returns {Record<string, number>} */
const fetched = () =>
  read("room-games", ({ through }) => Object.values(through).every(isCount) && through) ?? {};

/**
 * Each round is kept once it has ended and never again, so a game that was deleted stays deleted.
 * @param {{id: string, seat: number, round: number}} room
 */
export async function collectGames({ id, seat, round }) {
  const key = `${id}/${seat}`;
  for (let more = true; more && round > (fetched()[key] ?? 0); ) {
    const answer = await askAsPlayer("GET", `rooms/${id}/games?after=${fetched()[key] ?? 0}`);
    if (answer.seat !== seat) return;
    for (const game of answer.games.filter((/** @type {any} */ it) => it.round <= answer.through))
      await keepRoomGame(readRecord(game.record), { id, seat, round: game.round }, false);
    write("room-games", { through: { ...fetched(), [key]: answer.through } });
    more = answer.more;
  }
}

export async function collectAllGames() {
  const rooms = await ownRooms();
  for (const room of rooms) {
    notePresentSeat(room.id, room.seat);
    await collectGames(room);
  }
  noteOpenRooms(rooms.filter(({ closed }) => !closed).map(({ id }) => id));
}

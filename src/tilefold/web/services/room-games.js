// Whose each room game in My games is. Pupils who take turns at one device have a seat each, and
// My games lists only the games of the seat in use. The others' are kept for when they return.

import { isCount } from "../core/game.js";
import { keepMatchGame } from "./keep-game.js";
import { read, write } from "./storage/local.js";

/**
 * The seats that this player has had in one room.
 * @typedef {object} Seats
 * @property {number} first
 * @property {number} present
 * @property {Record<string, number>} games each one's seat, by its id in My games
 */

/** @param {Seats} seats */
const isSound = ({ first, games }) => isCount(first) && Object.values(games).every(isCount);

/** By room. @returns {Record<string, Seats>} */
const load = () =>
  read("room-seats", ({ rooms }) => Object.values(rooms).every(isSound) && rooms) ?? {};

/** @param {string} room @param {number} seat for a room that is new here @param {(seats: Seats) => unknown} change */
function update(room, seat, change) {
  const rooms = load();
  rooms[room] ??= { first: seat, present: seat, games: {} };
  change(rooms[room]);
  write("room-seats", { rooms });
}

/** @param {string} room @param {number} seat the one that the player has now */
export const notePresentSeat = (room, seat) =>
  update(room, seat, (seats) => Object.assign(seats, { present: seat }));

/** Nobody can go back to a seat in any other room, so all its games are listed. @param {string[]} open */
export function noteOpenRooms(open) {
  const rooms = Object.entries(load());
  const kept = rooms.filter(([room]) => open.includes(room));
  if (kept.length < rooms.length) write("room-seats", { rooms: Object.fromEntries(kept) });
}

/**
 * @param {import("../core/game.js").Game} game @param {{id: string, seat: number, round: number}} room
 * @param {boolean} [revive] whether it comes back if it has been deleted
 */
export async function keepRoomGame(game, { id: room, seat, round }, revive) {
  // Two pupils may play the same homework here. The first seat's games keep the ids that they have
  // on the player's other devices.
  const key =
    seat === (load()[room]?.first ?? seat) ? `${room}/${round}` : `${room}/${round}/${seat}`;
  const id = await keepMatchGame(game, "room", key, revive);
  update(room, seat, ({ games }) => Object.assign(games, { [id]: seat }));
  return id;
}

/** The ids of the games that My games leaves out. */
export const gamesOfOtherSeats = () =>
  new Set(
    Object.values(load()).flatMap(({ present, games }) =>
      Object.keys(games).filter((id) => games[id] !== present),
    ),
  );

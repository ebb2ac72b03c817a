// How an address names a game: by its id in My games, as `link.CODE`, as `entry.MATCH`, or for a
// room's host as `room.ID.ROUND.SEAT`.

import { readRecord } from "../core/record.js";
import { Refusal } from "../core/refusal.js";
import { readGameLink } from "./files/links.js";
import { askAsPlayer } from "./player.js";
import { ask } from "./server.js";
import { findGame } from "./storage/archive.js";

/** @param {string} reference */
export const isInMyGames = (reference) => !reference.includes(".");

/** The position that an address names with `move`; by default the last.
 * @param {URLSearchParams} query @param {{played: number}} game */
export function turnAsked(query, { played }) {
  const asked = Number.parseInt(query.get("move") ?? "", 10);
  return asked >= 0 && asked < played ? asked : played;
}

/** A copy of the game, free to change. @param {string} reference */
export async function gameAt(reference) {
  const [, kind, name] = /^(link|entry|room)\.(.*)/.exec(reference) ?? [];
  if (kind === "link") return readGameLink(name);
  if (kind === "entry") return readRecord(await ask(`entries/${encodeURIComponent(name)}`));
  if (kind === "room") {
    const [room, round, seat] = name.split(".").map(encodeURIComponent);
    return readRecord(await askAsPlayer("GET", `rooms/${room}/games/${round}/${seat}`));
  }
  const saved = await findGame(reference);
  if (!saved) throw new Refusal("games.missing");
  return saved.game;
}

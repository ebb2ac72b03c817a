// The shelf holds every game that has been left. A summary is stored apart from its turns,
// so that listing games replays none.

import { boardText } from "../core/board.js";
import { transact } from "./database.js";
import { isBlank, leftGameIds, loadGame, removeGame, stamp } from "./desk.js";

/** @import {Header} from "../core/game.js" */
/** @import {Notes, Saved} from "./desk.js" */
/**
 * @typedef {object} Summary
 * @property {number} version
 * @property {Notes} notes
 * @property {Header} header
 * @property {string} board
 * @property {number} score
 * @property {number} played
 * @property {boolean} over
 */

/** @param {Saved} saved @returns {Summary} */
export function summarize({ notes, game }) {
  const { header, score, played, over } = game;
  return { version: 1, notes, header, board: boardText(game.board), score, played, over };
}

/** @param {Saved} saved */
export function shelve(saved) {
  const { id } = saved.notes;
  return transact(["games", "turns"], "readwrite", (games, turns) => {
    turns.put(saved.game.turns.join(""), id);
    return games.put(summarize(saved), id);
  });
}

/** Moves left games from the desk to the shelf. One that cannot be shelved stays on the desk. */
export async function tidyDesk() {
  for (const id of leftGameIds()) {
    const saved = loadGame(id);
    if (!saved) continue;
    const before = stamp(id);
    if (!isBlank(saved)) await shelve(saved);
    if (stamp(id) === before && leftGameIds().includes(id)) removeGame(id);
  }
}

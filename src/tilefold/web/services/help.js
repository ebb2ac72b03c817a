// Notes the help that a solo game has had: hints, reviews and "Coach me".

import { loadGame, saveGame } from "./storage/active-games.js";
import { isBlank, noteHelp } from "./storage/saved-game.js";

/** @import {Session} from "./session.js" */

/** @param {Session} session @param {string} id */
const activeGame = (session, id) => (id === session.id ? session.saved : loadGame(id));

/** For a hint. @param {Session} session @param {string} id of the current game, or of one that waits */
export function markAssisted(session, id) {
  session.catchUp();
  const saved = activeGame(session, id);
  // Advice on a fresh deal wins nothing, so it costs nothing.
  if (!saved || (saved.notes.origin === "solo" && isBlank(saved))) return;
  noteHelp(saved);
  saveGame(saved);
  session.tell({ kind: "notes" });
}

/** A game that has just been won is reviewed at no cost, like one that is over.
 * @param {Session} session @param {string} id */
export const reviewCostsBest = (session, id) =>
  session.helpCostsBest(id) && !(id === session.id && session.justWon);

/**
 * To be called for every review of one of My games, whether or not it costs the best score.
 * After a free one, the cost comes if the player undoes moves and plays others.
 * @param {Session} session @param {string} id
 */
export async function markReviewed(session, id) {
  session.catchUp();
  if (reviewCostsBest(session, id)) return markAssisted(session, id);
  const saved = activeGame(session, id);
  if (!saved) return (await import("./storage/archive.js")).markArchivedReviewed(id);
  saved.notes.reviewedAt = Math.max(saved.notes.reviewedAt ?? 0, saved.game.played);
  saveGame(saved);
  session.tell({ kind: "notes" });
}

/** Makes the current game a coached one from here on. @param {Session} session */
export function startCoaching(session) {
  session.noteCoaching(session.game.played);
  session.save({ kind: "notes" });
}

/** A turn is one rescue at most, however often it is stopped.
 * @param {Session} session @param {boolean} rescued */
export function setRescued(session, rescued) {
  const turn = session.game.played;
  const coaching = session.noteCoaching(turn);
  coaching.rescuedAt = coaching.rescuedAt.filter((at) => at !== turn);
  if (rescued) coaching.rescuedAt.push(turn);
  session.notes.rescues = coaching.rescuedAt.length;
  session.save({ kind: "notes" });
}

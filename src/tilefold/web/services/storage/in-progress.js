// The games that were in progress elsewhere: in a backup, or on another device.

import { CLASSIC, rulesKey } from "../../core/rules.js";
import { loadBookmarks, loadGame, saveBookmarks, saveGame } from "./active-games.js";
import { findGame } from "./archive.js";
import { read, write } from "./local.js";
import { isBlank, isId, isInProgress } from "./saved-game.js";

/** @import {Saved} from "./saved-game.js" */

const loadElsewhere = () =>
  read(
    "in-progress",
    ({ backup, device }) => [...backup, ...device].every(isId) && { backup, device },
  ) ?? { backup: [], device: [] };

/** The games that the player has not left, here or elsewhere. @returns {string[]} */
export const idsInProgress = () => [
  ...Object.values(loadBookmarks().byRules),
  ...Object.values(loadElsewhere()).flat(),
];

/** A position that was just set up is waiting for its first move. @param {Saved | null} saved */
const isFree = (saved) =>
  !saved || saved.game.over || (isBlank(saved) && saved.notes.origin === "solo");

/** @param {Saved} saved @param {Saved | null} shown */
function mayTakeBoard(saved, shown) {
  if (!shown || shown.game.over) return !saved.game.over;
  // An untouched board of another size is one that the player has just asked for.
  const usual = [CLASSIC, saved.game.rules].map(rulesKey);
  return isFree(shown) && usual.includes(rulesKey(shown.game.rules));
}

/**
 * They are in progress here too, wherever no game is under way. They must have been merged in.
 * @param {{current?: unknown, in_progress: unknown[]}} theirs @param {"backup" | "device"} source
 */
export async function resumeGames({ current, in_progress }, source) {
  const ids = [...new Set([current, ...in_progress].filter(isId))];
  const found = (await Promise.all(ids.map(findGame))).flatMap((saved) => saved ?? []);
  const bookmarks = loadBookmarks();
  const waiting = [];
  for (const saved of found) {
    const { id } = saved.notes;
    const key = rulesKey(saved.game.rules);
    const holder = bookmarks.byRules[key] ?? "";
    const takesBoard = id === current && mayTakeBoard(saved, loadGame(bookmarks.current));
    if (takesBoard) bookmarks.current = id;
    const takesPlace =
      in_progress.includes(id) &&
      (takesBoard || isInProgress(saved)) &&
      holder !== bookmarks.current &&
      isFree(loadGame(holder));
    if (takesPlace) bookmarks.byRules[key] = id;
    if ((takesBoard || takesPlace) && !loadGame(id)) saveGame(saved);
    const hasNoPlace = in_progress.includes(id) && bookmarks.byRules[key] !== id;
    if (hasNoPlace && isInProgress(saved)) waiting.push(id);
  }
  saveBookmarks(bookmarks);
  const elsewhere = loadElsewhere();
  const earlier = source === "backup" ? elsewhere.backup : [];
  write("in-progress", { ...elsewhere, [source]: [...new Set([...earlier, ...waiting])] });
}

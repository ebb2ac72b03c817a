// Takes a deleted game off the board and out of the bookmarks, and can put it back.

import { rulesKey } from "../core/rules.js";
import { newSoloGame } from "./open-games.js";
import { loadGame, removeGame, saveGame } from "./storage/active-games.js";
import { isBlank, isInProgress } from "./storage/saved-game.js";

/** @import {Session} from "./session.js" */
/** @import {Bookmarks} from "./storage/active-games.js" */
/** @import {Saved} from "./storage/saved-game.js" */

/** @param {Session} session @param {Saved} saved @returns what puts it back */
export function forgetGame(session, saved) {
  session.catchUp();
  const { id } = saved.notes;
  const before = { ...session.bookmarks };
  if (id === session.id) session.open(newSoloGame(session.game.rules), "");
  const { previous, next, byRules } = session.bookmarks;
  session.changeBookmarks({
    previous: previous === id ? "" : previous,
    next: next?.id === id ? null : next,
    byRules: Object.fromEntries(Object.entries(byRules).filter(([, other]) => other !== id)),
  });
  removeGame(id);
  session.tell({ kind: "notes" });
  return () => putBack(session, { ...saved, pages: 0 }, before);
}

/** @param {Session} session @param {Saved} saved @param {Bookmarks} before as they were when it was forgotten */
function putBack(session, saved, before) {
  session.catchUp();
  const { id } = saved.notes;
  const key = rulesKey(saved.game.rules);
  if (before.current === id) {
    return session.open(saved, isBlank(session.saved) ? before.previous : session.id);
  }
  const { previous, byRules } = session.bookmarks;
  const isFree = !isInProgress(loadGame(byRules[key] ?? ""));
  saveGame(saved);
  session.changeBookmarks({
    previous: previous || (before.previous === id ? id : ""),
    byRules: before.byRules[key] === id && isFree ? { ...byRules, [key]: id } : byRules,
  });
  session.tell({ kind: "notes" });
}

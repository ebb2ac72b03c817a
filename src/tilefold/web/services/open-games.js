// Which solo game is on the board, which others wait, and the ways back to them.
// Every action first catches up with storage, so a stale tab cannot overwrite progress.

import { Game } from "../core/game.js";
import { CLASSIC, rulesKey } from "../core/rules.js";
import { Listeners } from "./listeners.js";
import {
  activeGames,
  gameIds,
  loadBookmarks,
  loadGame,
  saveBookmarks,
  saveGame,
  stamp,
} from "./storage/active-games.js";
import { onOtherTab } from "./storage/local.js";
import { isBlank, isInProgress, newSaved } from "./storage/saved-game.js";

/** @import {Rules} from "../core/rules.js" */
/** @import {Change} from "./session.js" */
/** @import {Bookmarks} from "./storage/active-games.js" */
/** @import {Origin, Saved} from "./storage/saved-game.js" */

/** @param {Rules} rules */
export const newSoloGame = (rules) => newSaved(new Game(rules), "solo");

/** For when the bookmarks are lost. */
const latestActiveGame = () =>
  activeGames()
    .sort((a, b) => b.notes.updated - a.notes.updated)
    .at(0);

export class OpenGames {
  /** @type {Listeners<Change>} */
  listeners = new Listeners();
  bookmarks = loadBookmarks();
  /** The game on the board. */
  saved = loadGame(this.bookmarks.current) ?? latestActiveGame() ?? newSoloGame(CLASSIC);
  #stamp = stamp(this.id);

  constructor() {
    // Opening a tab on a stored game writes nothing, so it cannot race a tab in play.
    if (this.id !== this.bookmarks.current) this.open(this.saved, this.bookmarks.previous);
    onOtherTab(() => this.catchUp());
  }

  get id() {
    return this.notes.id;
  }

  get game() {
    return this.saved.game;
  }

  get notes() {
    return this.saved.notes;
  }

  get isFirstGame() {
    const others = gameIds().flatMap((id) => (id !== this.id && loadGame(id)) || []);
    return others.every(isBlank);
  }

  /** Where Undo leads from the start of this game. */
  get previousGame() {
    return this.#reachableByUndo(this.bookmarks.previous);
  }

  /** Where Redo leads, after Undo has come back from it. */
  get nextGame() {
    const { next } = this.bookmarks;
    return next?.at === this.game.played ? this.#reachableByUndo(next.id) : null;
  }

  /** The unfinished game under those rules, unless it is the current one. @param {Rules} rules */
  waitingGame(rules) {
    const id = this.bookmarks.byRules[rulesKey(rules)];
    const saved = id && id !== this.id ? loadGame(id) : null;
    return isInProgress(saved) ? saved : null;
  }

  /** The game under way that `switchTo` would lead to. @param {Rules} rules */
  gameUnder(rules) {
    const isCurrent = rulesKey(rules) === rulesKey(this.game.rules) && this.#unfinished;
    return this.waitingGame(rules)?.game ?? (isCurrent ? this.game : null);
  }

  newGame() {
    this.catchUp();
    const { rules } = this.game;
    this.open(newSoloGame(rules), this.#idToReturnTo, { setAside: this.waitingGame(rules) });
  }

  /** @param {Game} game @param {Origin} origin */
  start(game, origin) {
    this.resume(newSaved(game, origin));
  }

  /** Plays on from where another game stands, leaving that one intact. @param {Game} game */
  branch(game) {
    const saved = newSaved(Object.assign(game.copy(), { undos: 0 }), "copy");
    Object.assign(saved.notes, { keptPlaying: game.won, copiedAt: game.position.moves });
    this.resume(saved);
  }

  /** Goes to the game in progress under those rules, or deals one. @param {Rules} rules */
  switchTo(rules) {
    this.catchUp();
    const waiting = this.waitingGame(rules);
    const same = rulesKey(rules) === rulesKey(this.game.rules);
    if (same && !waiting) return this.game.over ? this.newGame() : undefined;
    this.open(waiting ?? newSoloGame(rules), "", { setAside: same ? null : this.#unfinished });
  }

  /** @param {Saved} saved */
  resume(saved) {
    this.catchUp();
    const { id, origin } = saved.notes;
    if (id === this.id) return;
    const waiting = origin === "solo" ? this.waitingGame(saved.game.rules) : null;
    const setAside = waiting && waiting.notes.id !== id ? waiting : this.#unfinished;
    this.open(saved, this.#idToReturnTo === id ? "" : this.#idToReturnTo, { setAside });
  }

  /** For when something else in this tab has written to storage. @param {"background" | "notes"} [kind] */
  refresh(kind = "background") {
    if (!this.catchUp()) this.tell({ kind });
  }

  /** Takes up what another tab has done. @returns {boolean} whether storage had changed */
  catchUp() {
    if (stamp(this.id) === this.#stamp) return false;
    this.bookmarks = loadBookmarks();
    const saved = loadGame(this.bookmarks.current);
    if (saved) {
      this.saved = saved;
      this.tell({ kind: "other-tab" });
    } else {
      // The storage was cleared or damaged; this tab's copy is all there is.
      this.open({ ...this.saved, pages: 0 }, "");
    }
    return true;
  }

  /**
   * Puts a game on the board.
   * @param {Saved} saved @param {string} previous the game that Undo then returns to
   * @param {{next?: Bookmarks["next"], setAside?: Saved | null}} [options]
   */
  open(saved, previous, { next = null, setAside } = {}) {
    const { notes, game } = saved;
    const key = rulesKey(game.rules);
    const byRules = { ...this.bookmarks.byRules };
    // A set position or the like never takes the place of a game of the player's own.
    const holder = notes.origin === "solo" ? null : loadGame(byRules[key] ?? "");
    if (holder?.notes.origin !== "solo" || !isInProgress(holder)) byRules[key] = notes.id;
    this.saved = saved;
    saveGame(saved);
    this.changeBookmarks({ current: notes.id, previous, next, byRules });
    this.tell({ kind: "game", setAside });
  }

  /** @param {Partial<Bookmarks>} changes */
  changeBookmarks(changes) {
    saveBookmarks(Object.assign(this.bookmarks, changes));
  }

  /** To be called after each write, which `catchUp` would otherwise take for another tab's.
   * @param {Change} change */
  tell(change) {
    this.#stamp = stamp(this.id);
    this.listeners.tell(change);
  }

  /** Pressing New game twice must still leave the real game one Undo away. */
  get #idToReturnTo() {
    return isBlank(this.saved) ? this.bookmarks.previous : this.id;
  }

  get #unfinished() {
    return isInProgress(this.saved) ? this.saved : null;
  }

  /** Undo and Redo lead to no untouched game, and to no other size of board. @param {string} id */
  #reachableByUndo(id) {
    const saved = id ? loadGame(id) : null;
    return saved && !isBlank(saved) && saved.game.rules.size === this.game.rules.size
      ? saved
      : null;
  }
}

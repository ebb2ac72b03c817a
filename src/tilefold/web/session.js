// Solo play: the current game, its saving, and the way back to the game before it.
// Every action first catches up with the desk, so a stale tab cannot overwrite progress.

import { Game } from "./core/game.js";
import { CLASSIC, isWon, rulesKey } from "./core/rules.js";
import * as desk from "./storage/desk.js";
import { onOtherTab } from "./storage/local.js";
import { settings } from "./storage/settings.js";

/** @import {Step} from "./core/game.js" */
/** @import {Rules} from "./core/rules.js" */
/** @import {Saved} from "./storage/desk.js" */
/**
 * @typedef {{kind: "move" | "autoplay" | "undo" | "redo", step: Step}
 *   | {kind: "game" | "other-tab" | "notes" | "blocked", step?: undefined}} Change
 */

export class Session {
  /** @type {Set<(change: Change) => void>} */
  listeners = new Set();
  #bookmarks = desk.loadBookmarks();
  #saved;
  #stamp = "";

  /** @param {Saved} [asked] a game to start at once */
  constructor(asked) {
    const stored = desk.loadGame(this.#bookmarks.current) ?? latestOnDesk();
    this.#saved = stored ?? asked ?? dealt(CLASSIC);
    // Opening a tab on a stored game writes nothing, so it cannot race a tab in play.
    if (this.id === this.#bookmarks.current) this.#stamp = desk.stamp(this.id);
    else this.#open(this.#saved, this.#bookmarks.previous);
    if (asked) this.resume(asked);
    onOtherTab(() => this.#catchUp());
  }

  get id() {
    return this.#saved.notes.id;
  }

  get game() {
    return this.#saved.game;
  }

  get best() {
    return desk.loadBests()[rulesKey(this.game.rules)] ?? 0;
  }

  /** The goal has been reached, and the player has yet to answer the message. */
  get justWon() {
    const { game, notes } = this.#saved;
    return game.won && !notes.keptPlaying && !isWon(game.rules, game.start.board);
  }

  get canUndo() {
    return this.game.played ? settings.undo : Boolean(this.#bookmarks.previous);
  }

  get canRedo() {
    const { played, turns } = this.game;
    return this.#bookmarks.next?.at === played || (settings.undo && played < turns.length);
  }

  /** @param {string} move @param {"move" | "autoplay"} [kind] */
  move(move, kind = "move") {
    const switched = this.#catchUp();
    // The computer chose its move for the board as it was.
    if (kind === "autoplay" ? switched : this.justWon) return null;
    const step = this.game.move(move);
    if (!step) {
      this.#tell({ kind: "blocked" });
      return null;
    }
    if (kind === "autoplay") {
      this.game.assisted = true;
      this.#saved.notes.keptPlaying ||= this.game.won;
    }
    if (this.#bookmarks.next) this.#mark({ next: null });
    this.#save({ kind, step });
    return step;
  }

  /** @param {boolean} [held] a held key stops at the start of the game */
  undo(held = false) {
    this.#catchUp();
    if (!this.canUndo) return;
    const step = this.game.undo();
    if (step) return this.#save({ kind: "undo", step });
    const previous = !held && desk.loadGame(this.#bookmarks.previous);
    if (previous) this.#open(previous, "", { id: this.id, at: previous.game.played });
  }

  redo() {
    this.#catchUp();
    if (!this.canRedo) return;
    const { next } = this.#bookmarks;
    const later = next?.at === this.game.played && desk.loadGame(next.id);
    if (later) return this.#open(later, this.id);
    const step = this.game.redo();
    if (step) this.#save({ kind: "redo", step });
  }

  newGame() {
    this.#catchUp();
    this.resume(dealt(this.game.rules));
  }

  /** @param {Game} game @param {boolean} practice it sets no best score */
  start(game, practice) {
    this.resume(desk.newSaved(game, practice));
  }

  /** Plays on from where another game stands, leaving that one intact. @param {Game} game */
  branch(game) {
    const saved = desk.newSaved(game.copy(), true);
    saved.notes.keptPlaying = game.won;
    this.resume(saved);
  }

  /** Takes a game off the desk. @param {Saved} saved @returns a function that puts it back */
  forget(saved) {
    this.#catchUp();
    const { id } = saved.notes;
    const wasCurrent = id === this.id;
    if (wasCurrent) this.#open(dealt(this.game.rules), "");
    const { previous, next, byRules } = this.#bookmarks;
    this.#mark({
      previous: previous === id ? "" : previous,
      next: next?.id === id ? null : next,
      byRules: Object.fromEntries(Object.entries(byRules).filter(([, other]) => other !== id)),
    });
    desk.removeGame(id);
    this.#tell({ kind: "notes" });
    return () => wasCurrent && this.resume({ ...saved, pages: 0 });
  }

  /** For when something else in this tab has changed the desk. */
  refresh() {
    if (!this.#catchUp()) this.#tell({ kind: "notes" });
  }

  /** Goes to the game in progress under those rules, or deals one. @param {Rules} rules */
  switchTo(rules) {
    this.#catchUp();
    const saved = desk.loadGame(this.#bookmarks.byRules[rulesKey(rules)] ?? "");
    // Whatever is left, even a set position, is what switching back returns to.
    const left = rulesKey(this.game.rules);
    if (left !== rulesKey(rules))
      this.#mark({ byRules: { ...this.#bookmarks.byRules, [left]: this.id } });
    this.#stamp = desk.stamp(this.id);
    this.resume(saved && !saved.game.over ? saved : dealt(rules));
  }

  /** @param {Saved} saved */
  resume(saved) {
    this.#catchUp();
    const { previous } = this.#bookmarks;
    if (saved.notes.id === this.id) return;
    // Pressing New game twice must still leave the real game one Undo away.
    const back = desk.isBlank(this.#saved) && previous ? previous : this.id;
    this.#open(saved, back === saved.notes.id ? "" : back);
  }

  keepPlaying() {
    this.#catchUp();
    this.#saved.notes.keptPlaying ||= this.game.won;
    this.#save({ kind: "notes" });
  }

  markAssisted() {
    this.#catchUp();
    this.game.assisted = true;
    this.#save({ kind: "notes" });
  }

  /** @param {Saved} saved @param {string} previous @param {desk.Bookmarks["next"]} [next] */
  #open(saved, previous, next = null) {
    const { notes, game } = saved;
    const byRules = { ...this.#bookmarks.byRules };
    if (!notes.practice) byRules[rulesKey(game.rules)] = notes.id;
    this.#saved = saved;
    desk.saveGame(saved);
    this.#mark({ current: notes.id, previous, next, byRules });
    this.#tell({ kind: "game" });
  }

  /** @param {Partial<desk.Bookmarks>} changes */
  #mark(changes) {
    desk.saveBookmarks(Object.assign(this.#bookmarks, changes));
  }

  /** @param {Change} change */
  #save(change) {
    const { game, notes } = this.#saved;
    notes.updated = Date.now();
    desk.saveGame(this.#saved);
    if (!notes.practice && !game.assisted) desk.raiseBest(rulesKey(game.rules), game.score);
    this.#tell(change);
  }

  /** @param {Change} change */
  #tell(change) {
    this.#stamp = desk.stamp(this.id);
    for (const listener of this.listeners) listener(change);
  }

  /** @returns {boolean} whether the desk had changed */
  #catchUp() {
    if (desk.stamp(this.id) === this.#stamp) return false;
    this.#bookmarks = desk.loadBookmarks();
    const saved = desk.loadGame(this.#bookmarks.current);
    if (saved) {
      this.#saved = saved;
      this.#tell({ kind: "other-tab" });
    } else {
      // The storage was cleared or damaged under us; this tab's copy is all there is.
      this.#open({ ...this.#saved, pages: 0 }, "");
    }
    return true;
  }
}

/** @param {Rules} rules */
const dealt = (rules) => desk.newSaved(new Game(rules), false);

/** For when the bookmarks are lost. */
function latestOnDesk() {
  const games = desk.gameIds().flatMap((id) => desk.loadGame(id) ?? []);
  return games.sort((a, b) => b.notes.updated - a.notes.updated).at(0);
}

// Solo play: the current game, its saving, and the ways back to the games that it set aside.
// Every action first catches up with storage, so a stale tab cannot overwrite progress.

import { Game } from "../core/game.js";
import { CLASSIC, isWon, rulesKey } from "../core/rules.js";
import { powerUp } from "../core/turns.js";
import { Listeners } from "./listeners.js";
import { Stopwatch } from "./stopwatch.js";
import {
  activeGames,
  gameIds,
  loadBookmarks,
  loadGame,
  removeGame,
  saveBookmarks,
  saveGame,
  stamp,
} from "./storage/active-games.js";
import { bestScore, raiseBest } from "./storage/bests.js";
import { onOtherTab } from "./storage/local.js";
import {
  bestKey,
  bestKeyOf,
  isBehindReview,
  isBlank,
  isInProgress,
  newSaved,
  noteHelp,
  noteStep,
  whyNoBest,
} from "./storage/saved-game.js";
import { settings } from "./storage/settings.js";

/** @import {Step} from "../core/game.js" */
/** @import {Rules} from "../core/rules.js" */
/** @import {Bookmarks} from "./storage/active-games.js" */
/** @import {Origin, Saved} from "./storage/saved-game.js" */
/**
 * `setAside` is an unfinished game that has just left the screen, and that the player may miss.
 * @typedef {{kind: "move" | "autoplay" | "undo" | "redo", step: Step}
 *   | {kind: "blocked", move: string, step?: undefined}
 *   | {kind: "game", setAside?: Saved | null, step?: undefined}
 *   | {kind: "other-tab" | "notes", step?: undefined}} Change
 */

export class Session {
  /** @type {Listeners<Change>} */
  listeners = new Listeners();
  /** The screen that shows the game says when it runs. */
  stopwatch = new Stopwatch();
  #bookmarks = loadBookmarks();
  #saved = loadGame(this.#bookmarks.current) ?? latestActiveGame() ?? dealt(CLASSIC);
  #stamp = stamp(this.id);

  constructor() {
    // Opening a tab on a stored game writes nothing, so it cannot race a tab in play.
    if (this.id !== this.#bookmarks.current) this.#open(this.#saved, this.#bookmarks.previous);
    onOtherTab(() => this.catchUp());
  }

  get id() {
    return this.#saved.notes.id;
  }

  get game() {
    return this.#saved.game;
  }

  /** @returns {Readonly<Saved["notes"]>} */
  get notes() {
    return this.#saved.notes;
  }

  /** Whether "Coach me" is on for this game. It never takes over an unaided game unasked. */
  get coachIsOn() {
    return settings.coach && (Boolean(this.notes.coaching) || !this.helpCostsBest(this.id));
  }

  /** It is a coached game, or its next move will make it one. */
  get isCoached() {
    return Boolean(this.notes.coaching) || (this.coachIsOn && !this.game.over);
  }

  get best() {
    return bestScore(bestKey(this.game.rules, this.isCoached));
  }

  /** Why this game sets no best score, not even a coached one; "" if it does. */
  get noBest() {
    if (!bestKeyOf(this.notes, this.game)) return whyNoBest(this.notes, this.game.assisted);
    return isBehindReview(this.#saved) ? "reviewed" : "";
  }

  /** It has passed a best score that an earlier game set, and no other game has done better. */
  get hasNewBest() {
    const { bestToBeat = 0 } = this.#saved.notes;
    const { score } = this.game;
    return bestToBeat > 0 && score > bestToBeat && score >= this.best && !this.noBest;
  }

  get isFirstGame() {
    const others = gameIds().flatMap((id) => (id !== this.id && loadGame(id)) || []);
    return others.every(isBlank);
  }

  /** The goal has been reached, and the player has yet to answer the message. */
  get justWon() {
    const { game, notes } = this.#saved;
    return game.won && !notes.keptPlaying && !isWon(game.rules, game.start.board);
  }

  get canUndo() {
    const { played, rules, position } = this.game;
    if (!played) return Boolean(this.#neighbour(this.#bookmarks.previous));
    return rules.power_ups ? position.held.undo > 0 && position.earlier.length > 0 : settings.undo;
  }

  get canRedo() {
    const { played, turns } = this.game;
    return Boolean(this.#laterGame()) || (settings.undo && played < turns.length);
  }

  /** The unfinished game under those rules, unless it is the current one. @param {Rules} rules */
  waitingGame(rules) {
    const id = this.#bookmarks.byRules[rulesKey(rules)];
    const saved = id && id !== this.id ? loadGame(id) : null;
    return isInProgress(saved) ? saved : null;
  }

  /** The game under way that `switchTo` would lead to. @param {Rules} rules */
  gameUnder(rules) {
    const isCurrent = rulesKey(rules) === rulesKey(this.game.rules) && this.#unfinished;
    return this.waitingGame(rules)?.game ?? (isCurrent ? this.game : null);
  }

  /**
   * @param {string} move @param {"move" | "autoplay"} [kind]
   * @param {boolean} [checked] whether the coach has seen it
   */
  move(move, kind = "move", checked = false) {
    const switched = this.catchUp();
    // The computer chose its move for the board as it was.
    if (kind === "autoplay" ? switched : this.justWon) return null;
    const { game, notes } = this.#saved;
    const turn = game.played;
    const isHelped = kind === "autoplay" || isBehindReview(this.#saved);
    const isCoached = kind === "move" && this.coachIsOn;
    const step = game.move(move, this.stopwatch.time);
    if (!step) {
      this.#tell({ kind: "blocked", move });
      return null;
    }
    this.stopwatch.set(0);
    if (isCoached) this.#noteCoaching(turn);
    if (notes.coaching && !checked) notes.coaching.unchecked++;
    if (!turn) notes.bestToBeat ??= this.best;
    if (isHelped) noteHelp(this.#saved);
    // Autoplay's moves that were undone are gone now.
    if (Number(notes.autoplayedFrom) >= turn) delete notes.autoplayedFrom;
    if (kind === "autoplay") {
      notes.autoplayedFrom ??= turn;
      notes.keptPlaying ||= game.won;
    }
    if (this.#bookmarks.next) this.#mark({ next: null });
    this.#save({ kind, step });
    return step;
  }

  /** Null if that is not allowed. @param {"swap" | "remove"} name @param {number[]} targets */
  usePowerUp(name, targets) {
    // The tiles were chosen on the board as it was.
    if (this.catchUp() || this.justWon) return null;
    const step = this.game.play({ ...powerUp(name, ...targets), time: this.stopwatch.time });
    if (step) this.#saved.notes.bestToBeat ??= this.best;
    if (step) this.#save({ kind: "move", step });
    return step;
  }

  /**
   * @param {boolean} [held] a held key stops at the start of the game
   * @param {boolean} [quick] so does a quick tap, if the game before is finished
   */
  undo(held = false, quick = false) {
    this.catchUp();
    if (!this.canUndo) return;
    const step = this.game.undo(this.stopwatch.time);
    if (step) return this.#save({ kind: "undo", step });
    const previous = !held && this.#neighbour(this.#bookmarks.previous);
    if (!previous || (quick && previous.game.over)) return;
    this.#open(previous, "", { next: { id: this.id, at: previous.game.played } });
  }

  redo() {
    this.catchUp();
    const later = this.#laterGame();
    if (later) return this.#open(later, this.id);
    const step = settings.undo && this.game.redo();
    if (step) this.#save({ kind: "redo", step });
  }

  newGame() {
    this.catchUp();
    const { rules } = this.game;
    this.#open(dealt(rules), this.#wayBack, { setAside: this.waitingGame(rules) });
  }

  /** @param {Game} game @param {Origin} origin */
  start(game, origin) {
    this.resume(newSaved(game, origin));
  }

  /** Plays on from where another game stands, leaving that one intact. @param {Game} game */
  branch(game) {
    const saved = newSaved(Object.assign(game.copy(), { undos: 0 }), "copy");
    Object.assign(saved.notes, { keptPlaying: game.won, copiedAt: game.played });
    this.resume(saved);
  }

  /** Goes to the game in progress under those rules, or deals one. @param {Rules} rules */
  switchTo(rules) {
    this.catchUp();
    const waiting = this.waitingGame(rules);
    const same = rulesKey(rules) === rulesKey(this.game.rules);
    if (same && !waiting) return this.game.over ? this.newGame() : undefined;
    this.#open(waiting ?? dealt(rules), "", { setAside: same ? null : this.#unfinished });
  }

  /** @param {Saved} saved */
  resume(saved) {
    this.catchUp();
    const { id, origin } = saved.notes;
    if (id === this.id) return;
    const waiting = origin === "solo" ? this.waitingGame(saved.game.rules) : null;
    const setAside = waiting && waiting.notes.id !== id ? waiting : this.#unfinished;
    this.#open(saved, this.#wayBack === id ? "" : this.#wayBack, { setAside });
  }

  /** Removes a game from the active ones. @param {Saved} saved @returns what puts it back */
  forget(saved) {
    this.catchUp();
    const { id } = saved.notes;
    const before = { ...this.#bookmarks };
    if (id === this.id) this.#open(dealt(this.game.rules), "");
    const { previous, next, byRules } = this.#bookmarks;
    this.#mark({
      previous: previous === id ? "" : previous,
      next: next?.id === id ? null : next,
      byRules: Object.fromEntries(Object.entries(byRules).filter(([, other]) => other !== id)),
    });
    removeGame(id);
    this.#tell({ kind: "notes" });
    return () => this.#putBack({ ...saved, pages: 0 }, before);
  }

  /** For when something else in this tab has written to storage. */
  refresh() {
    if (!this.catchUp()) this.#tell({ kind: "notes" });
  }

  keepPlaying() {
    this.catchUp();
    this.#saved.notes.keptPlaying ||= this.game.won;
    this.#save({ kind: "notes" });
  }

  /** Makes this a coached game from here on. */
  startCoaching() {
    this.#noteCoaching(this.game.played);
    this.#save({ kind: "notes" });
  }

  /** A turn is one rescue at most, however often it is stopped. @param {boolean} rescued */
  setRescued(rescued) {
    const turn = this.game.played;
    const coaching = this.#noteCoaching(turn);
    coaching.rescuedAt = coaching.rescuedAt.filter((at) => at !== turn);
    if (rescued) coaching.rescuedAt.push(turn);
    this.#saved.notes.rescues = coaching.rescuedAt.length;
    this.#save({ kind: "notes" });
  }

  /**
   * Whether help with that game would cost a best score that it is under way to.
   * The review calls `reviewCostsBest` and `markReviewed` in place of this and `markAssisted`.
   * @param {string} id
   */
  helpCostsBest(id) {
    const isWaiting = Object.values(this.#bookmarks.byRules).includes(id);
    const saved = id === this.id ? this.#saved : isWaiting ? loadGame(id) : null;
    if (!saved || isBehindReview(saved)) return false;
    return isInProgress(saved) && Boolean(bestKeyOf(saved.notes, saved.game));
  }

  /** A game that has just been won is reviewed at no cost, like one that is over. @param {string} id */
  reviewCostsBest(id) {
    return this.helpCostsBest(id) && !(id === this.id && this.justWon);
  }

  /**
   * To be called for every review of one of My games, whether or not it costs the best score.
   * After a free one, the cost comes if the player undoes moves and plays others.
   * @param {string} id
   */
  async markReviewed(id) {
    this.catchUp();
    if (this.reviewCostsBest(id)) return this.markAssisted(id);
    const saved = id === this.id ? this.#saved : loadGame(id);
    if (!saved) return (await import("./storage/archive.js")).markArchivedReviewed(id);
    saved.notes.reviewedAt = Math.max(saved.notes.reviewedAt ?? 0, saved.game.played);
    saveGame(saved);
    this.#tell({ kind: "notes" });
  }

  /** @param {string} id of the current game, or of one that waits */
  markAssisted(id) {
    this.catchUp();
    const saved = id === this.id ? this.#saved : loadGame(id);
    // Advice on a fresh deal wins nothing, so it costs nothing.
    if (!saved || (saved.notes.origin === "solo" && isBlank(saved))) return;
    noteHelp(saved);
    saveGame(saved);
    this.#tell({ kind: "notes" });
  }

  /** @param {number} turn the first that the coach sees, if the game is not coached yet */
  #noteCoaching(turn) {
    const { game, notes } = this.#saved;
    if (!notes.coaching) {
      notes.coaching = { rescuedAt: [], unchecked: turn, strict: false, hinted: game.assisted };
      notes.rescues = 0;
      notes.bestToBeat = this.best;
      // Its record goes to others without the notes, and must not pass for unaided.
      game.assisted = true;
    }
    notes.coaching.strict ||= settings.strictCoach;
    return notes.coaching;
  }

  /** Pressing New game twice must still leave the real game one Undo away. */
  get #wayBack() {
    return isBlank(this.#saved) ? this.#bookmarks.previous : this.id;
  }

  get #unfinished() {
    return isInProgress(this.#saved) ? this.#saved : null;
  }

  /** Undo and Redo lead to no untouched game, and to no other size of board. @param {string} id */
  #neighbour(id) {
    const saved = id ? loadGame(id) : null;
    return saved && !isBlank(saved) && saved.game.rules.size === this.game.rules.size
      ? saved
      : null;
  }

  #laterGame() {
    const { next } = this.#bookmarks;
    return next?.at === this.game.played ? this.#neighbour(next.id) : null;
  }

  /** @param {Saved} saved @param {Bookmarks} before as they were when it was forgotten */
  #putBack(saved, before) {
    this.catchUp();
    const { id } = saved.notes;
    const key = rulesKey(saved.game.rules);
    if (before.current === id) {
      return this.#open(saved, isBlank(this.#saved) ? before.previous : this.id);
    }
    const { previous, byRules } = this.#bookmarks;
    const isFree = !isInProgress(loadGame(byRules[key] ?? ""));
    saveGame(saved);
    this.#mark({
      previous: previous || (before.previous === id ? id : ""),
      byRules: before.byRules[key] === id && isFree ? { ...byRules, [key]: id } : byRules,
    });
    this.#tell({ kind: "notes" });
  }

  /**
   * @param {Saved} saved @param {string} previous
   * @param {{next?: Bookmarks["next"], setAside?: Saved | null}} [options]
   */
  #open(saved, previous, { next = null, setAside } = {}) {
    const { notes, game } = saved;
    const key = rulesKey(game.rules);
    const byRules = { ...this.#bookmarks.byRules };
    // A set position or the like never takes the place of a game of the player's own.
    const holder = notes.origin === "solo" ? null : loadGame(byRules[key] ?? "");
    if (holder?.notes.origin !== "solo" || !isInProgress(holder)) byRules[key] = notes.id;
    this.#saved = saved;
    saveGame(saved);
    this.#mark({ current: notes.id, previous, next, byRules });
    this.#tell({ kind: "game", setAside });
  }

  /** @param {Partial<Bookmarks>} changes */
  #mark(changes) {
    saveBookmarks(Object.assign(this.#bookmarks, changes));
  }

  /** @param {Change} change */
  #save(change) {
    const { game, notes } = this.#saved;
    if (change.step) noteStep(this.#saved, !["undo", "redo"].includes(change.kind));
    saveGame(this.#saved);
    if (!this.noBest) raiseBest(bestKeyOf(notes, game), game.score);
    this.#tell(change);
  }

  /** @param {Change} change */
  #tell(change) {
    this.#stamp = stamp(this.id);
    this.listeners.tell(change);
  }

  /** Takes up what another tab has done. @returns {boolean} whether storage had changed */
  catchUp() {
    if (stamp(this.id) === this.#stamp) return false;
    this.#bookmarks = loadBookmarks();
    const saved = loadGame(this.#bookmarks.current);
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
const dealt = (rules) => newSaved(new Game(rules), "solo");

/** For when the bookmarks are lost. */
const latestActiveGame = () =>
  activeGames()
    .sort((a, b) => b.notes.updated - a.notes.updated)
    .at(0);

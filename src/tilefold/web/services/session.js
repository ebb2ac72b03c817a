// Solo play: the turns of the game on the board, and the best score that they count towards.

import { isWon } from "../core/rules.js";
import { powerUp } from "../core/turns.js";
import { OpenGames } from "./open-games.js";
import { Stopwatch } from "./stopwatch.js";
import { loadGame, saveGame } from "./storage/active-games.js";
import { bestScore, raiseBest } from "./storage/bests.js";
import {
  bestKey,
  bestKeyOf,
  isBehindReview,
  isInProgress,
  noteHelp,
  noteStep,
  whyNoBest,
} from "./storage/saved-game.js";
import { settings } from "./storage/settings.js";

/** @import {Step} from "../core/game.js" */
/** @import {Saved} from "./storage/saved-game.js" */
/**
 * `setAside` is an unfinished game that has just left the screen, and that the player may miss.
 * A "background" change, such as an answer from the server's copy, must interrupt nothing.
 * @typedef {{kind: "move" | "autoplay" | "undo" | "redo", step: Step}
 *   | {kind: "blocked", move: string, step?: undefined}
 *   | {kind: "game", setAside?: Saved | null, step?: undefined}
 *   | {kind: "other-tab" | "notes" | "background", step?: undefined}} Change
 */

export class Session extends OpenGames {
  /** The screen that shows the game says when it runs. */
  stopwatch = new Stopwatch();

  /** Whether "Coach me" is on for this game. It never takes over an unaided game unasked. */
  get coachIsOn() {
    return settings.coach && (Boolean(this.notes.coaching) || !this.helpCostsBest(this.id));
  }

  /** Changes with the game and with its board, and with nothing else. */
  get positionKey() {
    return `${this.id} ${this.game.played} ${this.game.board.cells}`;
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
    return isBehindReview(this.saved) ? "reviewed" : "";
  }

  /** It has passed a best score that an earlier game set, and no other game has done better. */
  get hasNewBest() {
    const { bestToBeat = 0 } = this.notes;
    const { score } = this.game;
    return bestToBeat > 0 && score > bestToBeat && score >= this.best && !this.noBest;
  }

  /** The goal has been reached, and the player has yet to answer the message. */
  get justWon() {
    const { game, notes } = this.saved;
    return game.won && !notes.keptPlaying && !isWon(game.rules, game.start.board);
  }

  get canUndo() {
    const { played, rules, position } = this.game;
    if (!played) return Boolean(this.previousGame);
    return rules.power_ups ? position.held.undo > 0 && position.earlier.length > 0 : settings.undo;
  }

  get canRedo() {
    const { played, turns } = this.game;
    return Boolean(this.nextGame) || (settings.undo && played < turns.length);
  }

  /**
   * @param {string} move @param {"move" | "autoplay"} [kind]
   * @param {boolean} [checked] whether the coach has seen it
   */
  move(move, kind = "move", checked = false) {
    const switched = this.catchUp();
    // The computer chose its move for the board as it was.
    if (kind === "autoplay" ? switched : this.justWon) return null;
    const { game, notes } = this.saved;
    const turn = game.played;
    const isHelped = kind === "autoplay" || isBehindReview(this.saved);
    const isCoached = kind === "move" && this.coachIsOn;
    const undone = game.turns.slice(turn);
    const step = game.move(move, this.stopwatch.time);
    if (!step) {
      this.tell({ kind: "blocked", move });
      return null;
    }
    this.stopwatch.set(0);
    if (isCoached) this.noteCoaching(turn);
    if (notes.coaching && !checked) notes.coaching.unchecked++;
    if (!turn) notes.bestToBeat ??= this.best;
    if (isHelped) noteHelp(this.saved);
    // Autoplay's moves that were undone are gone now.
    if (Number(notes.autoplayedFrom) >= turn) delete notes.autoplayedFrom;
    if (kind === "autoplay") {
      notes.autoplayedFrom ??= turn;
      notes.keptPlaying ||= game.won;
    }
    if (this.bookmarks.next) this.changeBookmarks({ next: null });
    this.save({ kind, step }, undone);
    return step;
  }

  /** Null if that is not allowed. @param {"swap" | "remove"} name @param {number[]} targets */
  usePowerUp(name, targets) {
    // The tiles were chosen on the board as it was.
    if (this.catchUp() || this.justWon) return null;
    const step = this.game.play({ ...powerUp(name, ...targets), time: this.stopwatch.time });
    if (step) this.notes.bestToBeat ??= this.best;
    if (step) this.save({ kind: "move", step }, []);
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
    if (step) return this.save({ kind: "undo", step });
    const previous = !held && this.previousGame;
    if (!previous || (quick && previous.game.over)) return;
    this.open(previous, "", { next: { id: this.id, at: previous.game.played } });
  }

  redo() {
    this.catchUp();
    const later = this.nextGame;
    if (later) return this.open(later, this.id);
    const step = settings.undo && this.game.redo();
    if (step) this.save({ kind: "redo", step });
  }

  keepPlaying() {
    this.catchUp();
    this.notes.keptPlaying ||= this.game.won;
    this.save({ kind: "notes" });
  }

  /** Whether help with that game would stop it from setting a best score. @param {string} id */
  helpCostsBest(id) {
    const isWaiting = Object.values(this.bookmarks.byRules).includes(id);
    const saved = id === this.id ? this.saved : isWaiting ? loadGame(id) : null;
    if (!saved || isBehindReview(saved)) return false;
    return isInProgress(saved) && Boolean(bestKeyOf(saved.notes, saved.game));
  }

  /** @param {number} turn the first that the coach sees, if the game is not coached yet */
  noteCoaching(turn) {
    const { game, notes } = this.saved;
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

  /** Stores the game and its best score, and tells the listeners. @param {Change} change
   * @param {string[]} [undone] as `noteStep` takes it */
  save(change, undone) {
    const { game, notes } = this.saved;
    if (change.step) noteStep(this.saved, undone);
    saveGame(this.saved);
    if (!this.noBest) raiseBest(bestKeyOf(notes, game), game.score);
    this.tell(change);
  }
}

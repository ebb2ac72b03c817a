// A game in play. Mirrors core/game.py.

import { boardText, emptyBoard, isStuck, MOVES, parseBoard, slide, topTile } from "./board.js";
import { deal, isSeed, isWon, makeRules, randomSeed, shapeOf } from "./rules.js";

/** @import {Board, Slide} from "./board.js" */
/** @import {Rules} from "./rules.js" */
/** @typedef {{move: string, cell: number, value: number, time?: number}} Turn `time` is in ms */
/** @typedef {Turn & Slide & {before: Board}} Step what a turn did; `board` has the new tile */
/** @typedef {{board: Board, score: number}} Position */
/**
 * @typedef {object} Header a record without its turns
 * @property {Rules} rules
 * @property {string} start
 * @property {number} start_score
 * @property {number | null} seed
 * @property {number} undone
 * @property {number} undos
 * @property {boolean} assisted
 */

const STARTING_TILES = 2;
const SNAPSHOT_EVERY = 32;
export const MAX_TIME = 1e9;

// A turn is kept as one character, from U+0100: 3 bits of move, 6 of cell, and 1 for a 4.
// Its time follows in digits, if it has one.
/** @param {Turn} turn */
const packTurn = ({ move, cell, value, time }) =>
  String.fromCharCode(256 + (MOVES.indexOf(move) << 7) + (cell << 1) + (value >> 2)) +
  (time === undefined ? "" : Math.min(time, MAX_TIME));

/** @param {string} packed @returns {Turn} */
export function unpackTurn(packed) {
  const code = packed.charCodeAt(0) - 256;
  const time = packed.length > 1 ? Number(packed.slice(1)) : undefined;
  return { move: MOVES[code >> 7], cell: (code >> 1) & 63, value: code & 1 ? 4 : 2, time };
}

/** Packed turns as two copies of a game are compared. @param {string} turns */
export const withoutTimes = (turns) => turns.replace(/\d/g, "");

/** The milliseconds that they took, as far as that is known. @param {string[]} turns packed */
export const timeOf = (turns) => turns.reduce((sum, turn) => sum + Number(turn.slice(1)), 0);

/** @param {unknown} value @returns {value is number} */
export const isCount = (value) => Number.isSafeInteger(value) && Number(value) >= 0;

export class Game {
  /** Packed; those from `played` on have been undone. @type {string[]} */
  turns = [];
  played = 0;
  undos = 0;
  assisted = false;
  /** Each new top tile, and the turn that made it, from 1. @type {{tile: number, turn: number}[]} */
  tops = [];
  /** @type {Position[]} */
  #snapshots;

  /** @param {Rules} rules @param {{board?: Board, score?: number, seed?: number | null}} [start] */
  constructor(rules, { board, score = 0, seed = null } = {}) {
    this.rules = rules;
    this.seed = seed;
    this.board = board ?? this.#dealStart();
    this.score = score;
    this.#snapshots = [{ board: this.board, score }];
  }

  /**
   * Replays stored data; null if any of it is malformed or against the rules.
   * @param {Header} header @param {string} turns
   */
  static restore({ rules: stored, start, start_score, seed, undone, undos, assisted }, turns) {
    const rules = stored && makeRules(stored);
    const board = parseBoard(start);
    if (!rules || board?.shape.size !== rules.size || !topTile(board)) return null;
    if (![start_score, undone, undos].every(isCount) || !(seed === null || isSeed(seed))) {
      return null;
    }
    const game = new Game(rules, { board, score: start_score, seed });
    for (const turn of turns.match(/.\d*/gs) ?? []) if (!game.play(unpackTurn(turn))) return null;
    if (undone > game.played) return null;
    game.seek(game.played - undone);
    return Object.assign(game, { undos, assisted: Boolean(assisted) });
  }

  /** @returns {Header} */
  get header() {
    const { rules, seed, undos, assisted } = this;
    const { board, score } = this.start;
    const undone = this.turns.length - this.played;
    return { rules, start: boardText(board), start_score: score, seed, undone, undos, assisted };
  }

  get start() {
    return this.#snapshots[0];
  }

  get won() {
    return isWon(this.rules, this.board);
  }

  get over() {
    return isStuck(this.board);
  }

  /** Its clock has run from the first move. */
  get timed() {
    return this.turns[0]?.length > 1;
  }

  /** Slides and deals; null when nothing slides. @param {string} move @param {number} [time] */
  move(move, time) {
    const slid = slide(this.board, move);
    if (!slid.paths.length) return null;
    // An imported game's tiles came from another dealer; undo must not re-roll them either.
    const undone = this.played < this.turns.length ? unpackTurn(this.turns[this.played]) : null;
    const tile =
      undone?.move === move ? undone : this.#deal(slid.board, STARTING_TILES + this.played);
    // The time spent on undone moves goes to this one, so that undo cannot turn the clock back.
    if (undone && time !== undefined) time += timeOf(this.turns.slice(this.played));
    return this.play({ ...tile, move, time });
  }

  /** Plays a turn whose tile is known; null when the rules forbid it. @param {Turn} turn */
  play(turn) {
    const step = stepFrom(this.board, turn);
    if (!step || this.rules.four_chance === (turn.value === 4 ? 0 : 1)) return null;
    this.turns.length = this.played;
    this.#snapshots.length = Math.floor(this.played / SNAPSHOT_EVERY) + 1;
    while (Number(this.tops.at(-1)?.turn) > this.played) this.tops.pop();
    this.played = this.turns.push(packTurn(turn));
    const tile = topTile(step.board);
    if (tile > topTile(this.board)) this.tops.push({ tile, turn: this.played });
    this.board = step.board;
    this.score += step.gained;
    if (this.played % SNAPSHOT_EVERY === 0) {
      this.#snapshots.push({ board: this.board, score: this.score });
    }
    return step;
  }

  /** Returns the step taken back, or null at the start. */
  undo() {
    const step = this.stepBack();
    if (step) this.undos++;
    return step;
  }

  /** The same for someone who is only watching, so it is not counted as an undo. */
  stepBack() {
    if (!this.played) return null;
    this.seek(this.played - 1);
    return this.#stepAt(this.played, this.board);
  }

  redo() {
    if (this.played === this.turns.length) return null;
    const step = this.#stepAt(this.played, this.board);
    this.seek(this.played + 1);
    return step;
  }

  /** A game of its own, with nothing to redo. @param {number} [played] the turns to keep */
  copy(played = this.played) {
    const game = Object.assign(new Game(this.rules, this.start), this);
    game.turns = this.turns.slice(0, played);
    game.tops = this.tops.filter(({ turn }) => turn <= played);
    game.#snapshots = this.#snapshots.slice(0, Math.floor(played / SNAPSHOT_EVERY) + 1);
    game.seek(played);
    return game;
  }

  /** Goes to the position after that many turns. @param {number} played */
  seek(played) {
    const snapshot = Math.floor(played / SNAPSHOT_EVERY);
    Object.assign(this, this.#snapshots[snapshot], { played });
    for (let turn = snapshot * SNAPSHOT_EVERY; turn < played; turn++) {
      const step = this.#stepAt(turn, this.board);
      this.board = step.board;
      this.score += step.gained;
    }
  }

  /** @param {number} turn @param {Board} board */
  #stepAt(turn, board) {
    return /** @type {Step} */ (stepFrom(board, unpackTurn(this.turns[turn])));
  }

  /** @param {Board} board @param {number} number */
  #deal(board, number) {
    this.seed ??= randomSeed();
    return deal(board, number, this.seed, this.rules.four_chance);
  }

  #dealStart() {
    const board = emptyBoard(shapeOf(this.rules));
    for (let number = 0; number < STARTING_TILES; number++) {
      const { cell, value } = this.#deal(board, number);
      board.cells[cell] = value;
    }
    return board;
  }
}

/** @param {Board} before @param {Turn} turn @returns {Step | null} */
function stepFrom(before, { move, cell, value }) {
  const { board, gained, paths, merged } = slide(before, move);
  if (!paths.length || board.cells[cell] !== 0 || (value !== 2 && value !== 4)) return null;
  board.cells[cell] = value;
  return { move, cell, value, before, board, gained, paths, merged };
}

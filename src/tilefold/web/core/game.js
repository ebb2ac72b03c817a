// A game in play. Mirrors core/game.py.

import { boardText, emptyBoard, MOVES, parseBoard, rankOf, slide, topTile } from "./board.js";
import { deal, STARTING_TILES } from "./dealer.js";
import { isSeed, isWon, makeRules, randomSeed, shapeOf } from "./rules.js";
import { applyTurn, firstPosition, isOver, powerUp } from "./turns.js";

/** @import {Board} from "./board.js" */
/** @import {Rules} from "./rules.js" */
/** @import {Outcome} from "./turns.js" */
/** @typedef {import("./turns.js").Turn} Turn */
/** @typedef {import("./turns.js").Step} Step */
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

const SNAPSHOT_EVERY = 32;
export const MAX_TIME = 1e9;

// A turn is kept as one character, and its time follows in digits, if it has one.
// A move has 3 bits of direction, 6 of cell, and 1 for a 4. A swap has 6 bits for each cell.
const [MOVE_CODE, SWAP_CODE, UNDO_CODE] = [0x100, 0x5000, 0x6000];

/** @param {Turn} turn */
function codeOf({ move, cell, value, targets }) {
  if (!targets) return MOVE_CODE + (MOVES.indexOf(move) << 7) + (cell << 1) + (value >> 2);
  const [a, b] = targets;
  return move === "swap" ? SWAP_CODE + (a << 6) + b : UNDO_CODE + (a ? rankOf(a) : 0);
}

/** @param {number} code @returns {Turn} */
function turnOf(code) {
  if (code > UNDO_CODE) return powerUp("remove", 2 ** (code - UNDO_CODE));
  if (code === UNDO_CODE) return powerUp("undo");
  if (code >= SWAP_CODE) return powerUp("swap", (code >> 6) & 63, code & 63);
  return { move: MOVES[(code - MOVE_CODE) >> 7], cell: (code >> 1) & 63, value: code & 1 ? 4 : 2 };
}

/** @param {Turn} turn */
const packTurn = (turn) =>
  String.fromCharCode(codeOf(turn)) +
  (turn.time === undefined ? "" : Math.min(turn.time, MAX_TIME));

/** @param {string} packed */
export function unpackTurn(packed) {
  const turn = turnOf(packed.charCodeAt(0));
  turn.time = packed.length > 1 ? Number(packed.slice(1)) : undefined;
  return turn;
}

/** Packed turns as two copies of a game are compared. @param {string} turns */
export const withoutTimes = (turns) => turns.replace(/\d/g, "");

/** The milliseconds that they took, as far as that is known. @param {string[]} turns packed */
export const timeOf = (turns) => turns.reduce((sum, turn) => sum + Number(turn.slice(1)), 0);

/** @param {unknown} value @returns {value is number} */
export const isCount = (value) => Number.isSafeInteger(value) && Number(value) >= 0;

export class Game {
  /** Packed, power-ups too; those from `played` on have been undone. @type {string[]} */
  turns = [];
  played = 0;
  undos = 0;
  assisted = false;
  /** Each new top tile, and the turn that made it, from 1. @type {{tile: number, turn: number}[]} */
  tops = [];
  /** @type {Outcome["position"][]} */
  #snapshots;

  /** @param {Rules} rules @param {{board?: Board, score?: number, seed?: number | null}} [start] */
  constructor(rules, { board, score = 0, seed = null } = {}) {
    this.rules = rules;
    this.seed = seed;
    this.position = firstPosition(rules, board ?? this.#dealStart(), score);
    this.#snapshots = [this.position];
  }

  /**
   * Replays stored data; null if any of it is malformed or against the rules.
   * @param {Header} header @param {string} turns
   */
  static restore({ rules: stored, start, start_score, seed, undone, undos, assisted }, turns) {
    const rules = stored && makeRules(stored);
    const board = parseBoard(start);
    if (!rules || board?.shape !== shapeOf(rules) || !topTile(board)) return null;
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

  get board() {
    return this.position.board;
  }

  get score() {
    return this.position.score;
  }

  get won() {
    return isWon(this.rules, this.board);
  }

  get over() {
    return isOver(this.position);
  }

  /** Its clock has run from the first move. */
  get timed() {
    return this.turns[0]?.length > 1;
  }

  /** Slides and deals; null when nothing slides. @param {string} move @param {number} [time] */
  move(move, time) {
    const slid = slide(this.board, move);
    if (!slid.paths.length) return null;
    const undone = this.turns.slice(this.played);
    if (undone.length && unpackTurn(undone[0]).move === move) {
      // An imported game's tiles came from another dealer; undo must not re-roll them either.
      const last = unpackTurn(undone[undone.length - 1]);
      if (time !== undefined) last.time = time + (last.time ?? 0);
      this.turns.splice(-1, 1, packTurn(last));
      return this.redo();
    }
    // The time spent on undone moves goes to this one, so that undo cannot turn the clock back.
    if (time !== undefined) time += timeOf(undone);
    const tile = this.#deal(slid.board, STARTING_TILES + this.position.moves);
    return this.play({ ...tile, move, time });
  }

  /** Plays a power-up, or a move whose tile is known; null when the rules forbid it. @param {Turn} turn */
  play(turn) {
    const outcome = applyTurn(this.rules, this.position, turn);
    if (!outcome) return null;
    const { step, position } = outcome;
    this.turns.length = this.played;
    this.#snapshots.length = Math.floor(this.played / SNAPSHOT_EVERY) + 1;
    while (Number(this.tops.at(-1)?.turn) > this.played) this.tops.pop();
    this.played = this.turns.push(packTurn(turn));
    const tile = topTile(step.board);
    if (step.gained && tile > topTile(this.board)) this.tops.push({ tile, turn: this.played });
    this.position = position;
    if (this.played % SNAPSHOT_EVERY === 0) this.#snapshots.push(position);
    return step;
  }

  /**
   * Returns the step taken back, or null. With power-ups it costs one, and is a turn of its own.
   * @param {number} [time]
   */
  undo(time) {
    const step = this.rules.power_ups
      ? this.play({ ...powerUp("undo"), time })?.undid
      : this.stepBack();
    if (step) this.undos++;
    return step ?? null;
  }

  /** Steps back over a turn for someone who is only watching, so it is not counted as an undo. */
  stepBack() {
    if (!this.played) return null;
    this.seek(this.played - 1);
    return this.#outcomeOf(this.played).step;
  }

  redo() {
    if (this.played === this.turns.length) return null;
    const { step, position } = this.#outcomeOf(this.played++);
    this.position = position;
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
    this.position = this.#snapshots[snapshot];
    this.played = snapshot * SNAPSHOT_EVERY;
    while (this.played < played) this.position = this.#outcomeOf(this.played++).position;
  }

  /** @param {number} turn the next from where the game stands */
  #outcomeOf(turn) {
    const next = unpackTurn(this.turns[turn]);
    return /** @type {Outcome} */ (applyTurn(this.rules, this.position, next));
  }

  /** @param {Board} board @param {number} number */
  #deal(board, number) {
    this.seed ??= randomSeed();
    return deal(this.rules, board, number, this.seed);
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

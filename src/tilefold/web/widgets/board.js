// The board widget. It knows no rules: it is told where each tile went.
// Its cells change at once. The visible tiles are animated after them.

import { angleOf, rankOf, withCell } from "../core/board.js";
import { postpone } from "../services/postpone.js";
import { BoardCells } from "./board-cells.js";
import { h } from "./dom.js";
import { animate, stopAnimation, timeLeft } from "./motion.js";

/** @import {Board, Shape} from "../core/board.js" */
/** @import {Step} from "../core/game.js" */
/**
 * @typedef {object} Look
 * @property {(tile: HTMLElement, value: number) => void} paint
 * @property {(value: number) => string} name what a screen reader hears
 * @property {(value: number) => string | undefined} [closing] what the card at a game's end says of its top tile
 * @property {Map<number, import("../services/storage/tile-sets.js").Face>} [faces]
 */

const TOP_RANK = 18;
/** A whole move's animation, in slides. */
const MOVE_LENGTH = 2;
const MERGE = [
  { transform: "scale(0)", easing: "step-end" },
  { transform: "scale(1)", offset: 0.38, easing: "ease-out" },
  { transform: "scale(1.16)", offset: 0.62, easing: "ease-in-out" },
  { transform: "scale(1)" },
];
// Its progress is 1 − (1 − t)³, so where a tile has got to can be worked out.
const EASING = "cubic-bezier(0.333, 1, 0.667, 1)";
const DEAL_WAIT = 0.3;
const DEAL = [
  { transform: "scale(0)" },
  { transform: "scale(0)", offset: DEAL_WAIT, easing: EASING },
  { transform: "scale(1)" },
];

/** @type {Look} */
export const NUMBERS = {
  name: String,
  paint(tile, value) {
    const digits = String(value);
    tile.className = `tile rank-${Math.min(rankOf(value), TOP_RANK)}`;
    if (digits.length < 3) {
      tile.classList.add("short");
      return tile.replaceChildren(digits);
    }
    // On a very small tile a long number breaks before its last three digits.
    const parts = digits.length < 5 ? [digits] : [digits.slice(0, -3), h("wbr"), digits.slice(-3)];
    tile.replaceChildren(h("span", { class: "long", "--digits": digits.length }, ...parts));
  },
};

/** The colours of Tilefold's first release. @type {Look} */
export const CLASSIC_COLOURS = {
  name: String,
  paint(tile, value) {
    NUMBERS.paint(tile, value);
    tile.classList.add("classic");
  },
};

/** Where cells lie, in cell widths. @param {Shape} shape */
export function layOut({ hexagon, rowLengths, places }) {
  const gap = hexagon ? 0.09 : 0.11;
  const tall = hexagon ? 2 / Math.sqrt(3) : 1;
  const rowPitch = (1 + gap) / tall;
  const width = Math.max(...rowLengths) * (1 + gap) + gap;
  const height = (rowLengths.length - 1) * rowPitch + tall * (1 + 2 * gap);
  const corners = places.map(({ x, row }) => [
    (width - 1 + x * (1 + gap)) / 2,
    gap * tall + row * rowPitch,
  ]);
  return { width, height, tall, corners };
}

/** @param {number[]} offset */
const translation = ([x, y]) => `${100 * x}% ${100 * y}%`;

/** @param {number[]} gap */
const transformOf = ([x, y, size]) => `translate(${100 * x}%,${100 * y}%) scale(${1 - size})`;

/** @param {number[]} gap */
const glideFrames = (gap) => [
  { transform: transformOf(gap), easing: EASING },
  { transform: transformOf([0, 0, 0]) },
];

export class BoardView {
  /** How long a slide takes, in milliseconds; 0 for no animation. */
  duration = 0;
  #look = NUMBERS;
  /** @type {Board | undefined} */
  #board;
  #layer = h("div", { class: "tiles", "aria-hidden": "true" });
  /** @type {BoardCells | undefined} */
  #cells;
  /** Each tile is moved by a plain box around it, whose style is quick to work out again.
   * @type {(HTMLElement | undefined)[]} */
  #tiles = [];
  /** Each cell's place, in tile widths and heights. @type {number[][]} */
  #offsets = [];
  /** How far each tile's latest slide or deal had to go, across, down and in size, and in what time.
   * @type {WeakMap<HTMLElement, {gap: number[], duration: number}>} */
  #starts = new WeakMap();
  /** The keyframes of each length and direction of glide. @type {Record<string, Keyframe[]>} */
  #ways = {};
  /** The tiles that are merging, with their values. @type {[HTMLElement, number][]} */
  #covered = [];
  /** Merged tiles by value, hidden until the moves pause. Showing one costs less than a new one.
   * @type {Record<number, HTMLElement[]>} */
  #spare = {};

  /** @param {HTMLElement} element a grid, or else a picture that screen readers skip */
  constructor(element) {
    this.element = element;
    element.classList.add("board");
  }

  /** @param {{look: Look, duration: number}} style */
  restyle({ look, duration }) {
    this.#look = look;
    this.duration = duration;
    const board = this.#board;
    this.#board = undefined;
    if (board) this.show(board);
  }

  /** The tile on each cell. */
  get tiles() {
    return this.#tiles.map((box) => box?.children[0]);
  }

  /** Shows a board with no motion. @param {Board} board */
  show(board) {
    this.#comeToRest();
    this.#placeTiles(board);
  }

  /** @param {Board} board */
  #placeTiles(board) {
    if (board.shape !== this.#board?.shape) this.#build(board.shape);
    board.cells.forEach((value, cell) => {
      if (value === this.#board?.cells[cell]) return;
      this.#tiles[cell]?.remove();
      this.#tiles[cell] = value ? this.#addTile(cell, value) : undefined;
    });
    this.#setCells(board);
  }

  /** @param {Step} step */
  play(step) {
    if (step.undid) return this.rewind(step.undid);
    if (step.targets) return this.#playPowerUp(step);
    this.slide({ ...step, board: withCell(step.board, step.cell, 0) });
    this.deal(step, true);
  }

  /**
   * A tile that is still on its way turns from where it is.
   * @param {Pick<Step, "before" | "paths" | "board">} step
   */
  slide(step) {
    const { duration } = this;
    if (!duration) return this.show(step.board);
    this.#cells?.noteMove();
    this.#hideCovered();
    this.#placeTiles(step.before);
    for (const [from, to] of step.paths) {
      const tile = /** @type {HTMLElement} */ (this.#tiles[from]);
      const other = this.#tiles[to];
      this.#tiles[from] = undefined;
      this.#tiles[to] = tile;
      this.#glide(tile, from, to);
      if (!other) continue;
      const merged = this.#addTile(to, step.board.cells[to]);
      animate(merged, MERGE, MOVE_LENGTH * duration);
      this.#tiles[to] = merged;
      const half = step.board.cells[to] / 2;
      this.#covered.push([tile, half], [other, half]);
    }
    this.#setCells(step.board);
    postpone(this.#comeToRest, MOVE_LENGTH * duration);
  }

  /** The second half of a step: its new tile. @param {Step} step @param {boolean} [afterSlide] */
  deal({ board, cell, value }, afterSlide = false) {
    if (!this.duration) return this.show(board);
    const dealt = this.#addTile(cell, value);
    this.#tiles[cell] = dealt;
    const length = MOVE_LENGTH * this.duration;
    animate(dealt, DEAL, length, afterSlide ? 0 : DEAL_WAIT * length);
    this.#starts.set(dealt, { gap: [0, 0, 1], duration: (1 - DEAL_WAIT) * length });
    this.#setCells(board);
  }

  /** Plays a step backwards. @param {Step} step */
  rewind(step) {
    this.show(step.before);
    for (const [from, to] of this.duration ? step.paths : []) {
      const tile = this.#tiles[from];
      if (tile) this.#glide(tile, to, from);
    }
  }

  /** Shakes the tiles briefly towards a move that slides nothing. @param {string} move */
  nudge(move) {
    if (!this.duration) return;
    const [x, y] = [Math.cos, Math.sin].map((part) => Math.round(5 * part(angleOf(move))));
    const frames = ["0 0", `${x}px ${y}px`, "0 0"].map((translate) => ({ translate }));
    animate(this.#layer, frames, 1.6 * this.duration);
  }

  /** Sends a ring out from a cell. @param {number} cell @param {number} value gives its colour */
  ripple(cell, value) {
    if (!this.duration) return;
    const ring = h("div", { class: `ring rank-${Math.min(rankOf(value), TOP_RANK)}` });
    this.#cells?.elements[cell].append(ring);
    const timing = { delay: 0.8 * this.duration, duration: 5 * this.duration, easing: "ease-out" };
    ring.animate({ scale: [1, 1.6], opacity: [0.9, 0] }, timing).onfinish = () => ring.remove();
  }

  /** Makes the tiles of at least that value stand out; 0 for none. @param {number} value */
  spotlight(value) {
    if (!value && !this.element.classList.contains("spotlight")) return;
    this.element.classList.toggle("spotlight", value > 0);
    for (const [cell, tile] of this.tiles.entries()) {
      tile?.toggleAttribute("data-star", value > 0 && (this.#board?.cells[cell] ?? 0) >= value);
    }
  }

  /** Outlines those cells, in the gaps between the tiles. @param {number[]} cells */
  outline(cells) {
    for (const [at, cell] of this.#cells?.elements.entries() ?? []) {
      cell.classList.toggle("outlined", cells.includes(at));
    }
  }

  /** Swapped tiles cross over, and removed ones spin away. @param {Step} step */
  #playPowerUp({ before, board, paths }) {
    this.show(board);
    if (!this.duration) return;
    for (const [from, to] of paths) {
      this.#glide(/** @type {HTMLElement} */ (this.#tiles[to]), from, to);
      this.ripple(to, board.cells[to]);
    }
    for (const [cell, value] of before.cells.entries()) {
      if (!value || board.cells[cell]) continue;
      const tile = this.#addTile(cell, value);
      const frames = { scale: [1.1, 0], rotate: ["0deg", "90deg"] };
      tile.animate(frames, 2.5 * this.duration).onfinish = () => tile.remove();
      this.ripple(cell, value);
    }
  }

  /** @param {HTMLElement} tile @param {number} fromCell @param {number} toCell */
  #glide(tile, fromCell, toCell) {
    const { duration } = this;
    const earlier = this.#starts.get(tile);
    const left = earlier ? Math.min(1, timeLeft(tile) / earlier.duration) ** 3 : 0;
    const [x, y, size] = earlier?.gap.map((part) => left * part) ?? [0, 0, 0];
    const [from, to] = [this.#offsets[fromCell], this.#offsets[toCell]];
    // Sizes go in steps, so that like glides share their keyframes, and up, so that none shrinks.
    const gap = [from[0] - to[0] + x, from[1] - to[1] + y, Math.floor(4 * size) / 4];
    const way = String(gap.map((part) => Math.round(100 * part)));
    const frames = this.#ways[way] ?? glideFrames(gap);
    // One that begins between cells is not met again.
    if (!x && !y) this.#ways[way] = frames;
    tile.style.translate = translation(to);
    animate(tile, frames, duration, duration / 12);
    this.#starts.set(tile, { gap, duration });
  }

  #comeToRest = () => {
    this.#hideCovered();
    for (const tile of Object.values(this.#spare).flat()) tile.remove();
    this.#spare = {};
  };

  #hideCovered() {
    for (const [tile, value] of this.#covered.splice(0)) {
      stopAnimation(tile);
      this.#starts.delete(tile);
      tile.classList.add("spare");
      this.#spare[value] ??= [];
      this.#spare[value].push(tile);
    }
  }

  /** @param {number} cell @param {number} value */
  #addTile(cell, value) {
    const tile = this.#spare[value]?.pop() ?? this.#newTile(value);
    tile.classList.remove("spare");
    tile.style.translate = translation(this.#offsets[cell]);
    return tile;
  }

  /** @param {number} value */
  #newTile(value) {
    const tile = h("div");
    this.#look.paint(tile.appendChild(h("div")), value);
    // So that it covers the two that make it.
    tile.style.zIndex = String(rankOf(value));
    return this.#layer.appendChild(tile);
  }

  /** @param {Board} board */
  #setCells(board) {
    this.#cells?.show(board);
    this.#board = board;
  }

  /** @param {Shape} shape */
  #build(shape) {
    const { width, height, tall, corners } = layOut(shape);
    const places = corners.map(([x, y]) => [x / width, y / height]);
    const isGrid = this.element.hasAttribute("role");
    this.#cells = new BoardCells(shape, places, isGrid, this.#look.name);
    this.#spare = {};
    this.#offsets = corners.map(([x, y]) => [x, y / tall]);
    this.#board = undefined;
    this.#tiles = [];
    this.#layer.replaceChildren();
    this.element.classList.toggle("hexagon", shape.hexagon);
    for (const [name, value] of Object.entries({ width, height, tall })) {
      this.element.style.setProperty(`--${name}`, String(value));
    }
    this.element.replaceChildren(...this.#cells.rows, this.#layer);
  }
}

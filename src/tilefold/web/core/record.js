// A game as a file. Mirrors core/record.py; docs/formats.md specifies it.

import { emptyCells, isTile, parseBoard, slide } from "./board.js";
import { isRules } from "./checks.js";
import { Game, isCount, MAX_TIME, unpackTurn } from "./game.js";
import { Refusal } from "./refusal.js";
import { isVariant, makeRules } from "./rules.js";
import { powerUp } from "./turns.js";

export const FORMAT = "tilefold-record";
const VERSION = 2;
const MAX_TURNS = 2_000_000;
const MAX_COUNT = 2 ** 52;
const WHOLE_TURN = /\[\s*"[a-z-]+"(?:\s*,\s*\d+){0,2}\s*\]/g;
const POWER_UP_TARGETS = new Map(Object.entries({ undo: 0, swap: 2, remove: 1 }));

/** @param {Game} game */
export function recordFile(game) {
  if (game.turns.length > MAX_TURNS) throw new Refusal("fault.long");
  const unpacked = game.turns.map(unpackTurn);
  const turns = unpacked.map(({ move, cell, value, targets }) => [
    move,
    ...(targets ?? [cell, value]),
  ]);
  const times = unpacked.map(({ time }) => time ?? null);
  const timed = times.some((time) => time !== null);
  // Older releases can read a classic game, and must not take another kind for one.
  const version = isVariant(game.rules) ? VERSION : 1;
  return { format: FORMAT, version, ...game.header, turns, ...(timed && { times }) };
}

/** Why a record that is not JSON fails. @param {string} text */
export const cutRecord = (text) =>
  new Refusal("fault.cut", { turn: (text.match(WHOLE_TURN)?.length ?? 0) + 1 });

/** Checks every turn against the rules. @param {any} file */
export function readRecord({ version, turns, times, ...header }) {
  if (version !== 1 && version !== VERSION)
    throw new Refusal(isCount(version) && version > VERSION ? "fault.newer" : "fault.damaged");
  const game = Game.restore({ ...header, undone: 0 }, "");
  const isWhole = isRules(header.rules) && typeof header.assisted === "boolean";
  if (!game || !isWhole || Math.max(game.score, game.undos) > MAX_COUNT)
    throw new Refusal("fault.damaged");
  if (!Array.isArray(turns) || !isCount(header.undone) || header.undone > turns.length) {
    throw new Refusal("fault.damaged");
  }
  if (turns.length > MAX_TURNS) throw new Refusal("fault.long");
  if (times !== undefined && !(Array.isArray(times) && times.length === turns.length)) {
    throw new Refusal("fault.damaged");
  }
  for (const entry of turns) {
    const turn = { turn: game.played + 1 };
    const time = times?.[game.played] ?? undefined;
    if (
      (time !== undefined && !(isCount(time) && time <= MAX_TIME)) ||
      !Array.isArray(entry) ||
      entry.map((part) => typeof part).join() !==
        `string${",number".repeat(POWER_UP_TARGETS.get(entry[0]) ?? 2)}`
    ) {
      throw new Refusal("fault.damaged", turn);
    }
    const [move, cell, value] = entry;
    if (POWER_UP_TARGETS.has(move)) {
      if (game.play({ ...powerUp(move, ...entry.slice(1)), time })) continue;
      throw new Refusal("fault.power-up", turn);
    }
    if (!game.board.shape.moves.includes(move)) throw new Refusal("fault.move", turn);
    if (game.play({ move, cell, value, time })) continue;
    const { paths, board } = slide(game.board, move);
    const cause = !paths.length ? "move" : emptyCells(board).includes(cell) ? "tile" : "cell";
    throw new Refusal(`fault.${cause}`, turn);
  }
  game.seek(game.played - header.undone);
  return game;
}

/** The save of Gabriele Cirulli's 2048. Mirrors formats/original.py. @param {any} state */
export function readOriginalSave(state) {
  /** @type {any[][]} */
  const columns = state?.grid?.cells;
  const size = state?.grid?.size;
  const isLine = (/** @type {unknown} */ line) => Array.isArray(line) && line.length === size;
  const tileValue = (/** @type {any} */ tile) =>
    tile === null ? 0 : isTile(tile.value) ? tile.value : "?";
  const rows =
    isLine(columns) && columns.every(isLine)
      ? columns.map((_, y) => columns.map((column) => tileValue(column[y])))
      : [];
  const board = parseBoard(rows.join("/"));
  const rules = board && makeRules({ size: board.shape.size });
  if (!rules || !board.cells.some(Boolean) || !isCount(state.score)) {
    throw new Refusal("fault.damaged");
  }
  return new Game(rules, { board, score: state.score });
}

// The text of a board that play has led to. Its merges can pass the largest tile that a game may
// start with, which `parseBoard` refuses.

import { isTile, parseBoard } from "./board.js";

const MOST_CELLS = 64;

/** @param {unknown} text @returns {import("./board.js").Board | null} */
export function parsePlayedBoard(text) {
  if (typeof text !== "string") return null;
  const lowered = text.replace(/\d+/g, (tile) => (isTile(Number(tile) / MOST_CELLS) ? "2" : tile));
  const shape = parseBoard(lowered)?.shape;
  return shape ? { shape, cells: text.split(/[,/]/).map((mark) => Number(mark) || 0) } : null;
}

/** @param {string} text written by Tilefold, or checked */
export const asBoard = (text) => /** @type {import("./board.js").Board} */ (parsePlayedBoard(text));

/** Quicker than reading the board, for lists of many games. @param {string} text */
export const topTileIn = (text) => Math.max(...(text.match(/\d+/g) ?? []).map(Number));

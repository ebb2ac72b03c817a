// The ways in which people and other programs write a board. Mirrors core/notation.py.

import { isPlayable, isTile, parseBoard, rankOf } from "./board.js";
import { Refusal } from "./refusal.js";

/** @import {Board} from "./board.js" */

const MAX_LENGTH = 4096;
const INNER_LIST = /\[([^[\]]*)\]/g;
const LISTS = /^(\[[^[\]]*\][\s,;]*)+$|^\[\s*(\[[^[\]]*\][\s,;]*)+\]$/;
// The cell counts of the boards that are not square.
const OTHER_COUNTS = [
  6, 7, 8, 10, 12, 14, 15, 18, 19, 20, 21, 24, 28, 30, 32, 35, 37, 40, 42, 48, 56,
];

/** Refuses, with the reason, what is no board or could be several. @param {string} written */
export function readBoard(written) {
  if (written.length > MAX_LENGTH) throw new Refusal("board.shape");
  // It may be a link to a position, Tilefold's or 2048verse's.
  const text = (new URLSearchParams(written.replace(/[?#]/g, "&")).get("board") ?? written)
    .replace(/.*2048verse\.com\/p\/(\w+).*/, "0x$1")
    .replaceAll("\ufeff", "")
    // A Chinese keyboard types the full-width form of each ASCII sign.
    .replace(/[\uff01-\uff5e]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) - 0xfee0))
    // What NumPy prints around an array or a number, such as `array(…, dtype=int32)`.
    .replace(/[\w.]+\(([^()]*?)(,\s*dtype=\w+)?\)/g, "$1")
    .replace(/[({]/g, "[")
    .replace(/[)}]/g, "]");
  if (/^[0-9a-z]+$/i.test(text.trim())) return readCode(text.trim());
  return /[[\]]/.test(text) ? readLists(text.trim()) : readRows(text);
}

/** Why no game is possible on it. @param {import("./board.js").Shape} shape */
export const blocksRefusal = ({ openCells }) =>
  new Refusal(openCells.length < 3 ? "blocks.few" : "blocks.walled");

/** Null for a board that is not square, or has a block or a tile over 2^35. @param {Board} board */
export function boardCode({ shape, cells }) {
  const ranks = cells.map((value) => value && rankOf(value));
  if (shape.size[0] !== shape.size[2] || shape.blocks.length || Math.max(...ranks) > 35)
    return null;
  const code = ranks.map((rank) => rank.toString(36).toUpperCase()).join("");
  return code.startsWith("0X") || isWordOrTile(code) ? `0x${code}` : code;
}

/** `left` and `2048` spell small squares, but are hardly meant as such. @param {string} text */
const isWordOrTile = (text) =>
  /^[1-9]\d*$/.test(text) ? isTile(Number(text)) : /^[a-z]{1,9}$/i.test(text);

/** @param {string} text */
function readCode(text) {
  if (isWordOrTile(text)) throw new Refusal("board.word", { text });
  const ranks = [...text.replace(/^0x/i, "")].map((digit) => Number.parseInt(digit, 36));
  return fromFlat(ranks.map((rank) => rank && 2 ** rank));
}

/** @param {string} text */
function readLists(text) {
  const rows = [...text.matchAll(INNER_LIST)].map(([, row]) => row.trim());
  // A long list may have been wrapped anywhere, so its line breaks mean nothing.
  if (/^\[[^[\]]*\]$/.test(text)) return readRows(rows[0].replace(/\s+/g, " "));
  if (!LISTS.test(text)) throw new Refusal("board.brackets");
  return fromRows(rows.map((row) => readRow(row.replace(/,$/, ""))));
}

/** @param {string} written */
function readRows(written) {
  // Where nothing else separates the cells, a semicolon does, as in a European spreadsheet.
  const text = written.replaceAll(";", /,|[\w.-][^\S\r\n]+[\w.-]/.test(written) ? "/" : ",");
  const whole = text.trim().replace(/\/$/, "");
  const rows = linesOf(whole).map(readRow);
  // A spreadsheet leaves an empty cell blank. In text that writes no 0, a blank may be one.
  const blank = text.includes(",") ? /,[^\S\r\n]*([\r\n]|$)/ : /(^|[\t\r\n]) *\t|\t *([\r\n]|$)/;
  if (!whole.includes("/") && rows.flat().every(Boolean) && blank.test(text)) {
    throw new Refusal("board.blank");
  }
  return rows.length === 1 ? fromFlat(rows[0]) : fromRows(rows);
}

/** @param {string} text */
function linesOf(text) {
  if (text.includes("/")) return text.split("/");
  // Pasting into a one-line field turns the line breaks into spaces.
  const oneLine = text.includes(",") && !/[\r\n]/.test(text);
  const lines = oneLine ? text.split(/(?<![,\s])\s+(?![,\s])/) : text.split(/[\r\n]/);
  return lines.map((line) => line.trim().replace(/,$/, "")).filter(Boolean);
}

/** @param {string} text */
function readRow(text) {
  const cells = text.includes(",") ? text.split(",") : (text.match(/\S+/g) ?? []);
  return cells.map((cell) => readCell(cell.trim()));
}

/** @param {string} text */
function readCell(text) {
  if (/^([.-]|null|None)$/.test(text)) return 0;
  // In quotes, it comes from a list that was printed.
  if (/^(x|X|'x'|"x")$/.test(text)) return "x";
  // NumPy prints floats as `2.`, and as `2.048e+03` once the tiles are far apart.
  if (/^\d[\d.e+]*$/.test(text) && (+text === 0 || isTile(+text))) return +text;
  throw new Refusal("board.cell", { text: text.slice(0, 20) });
}

/** @param {(number | "x")[][]} rows */
function fromRows(rows) {
  const board = parseBoard(rows.join("/"));
  if (!board) throw new Refusal("board.shape");
  if (!isPlayable(board.shape)) throw blocksRefusal(board.shape);
  return board;
}

/** @param {(number | "x")[]} cells */
function fromFlat(cells) {
  const count = cells.length;
  if (OTHER_COUNTS.includes(count)) throw new Refusal("board.not-square", { count });
  const side = Math.sqrt(count);
  if (side % 1) throw new Refusal("board.shape");
  return fromRows(
    Array.from({ length: side }, (_, row) => cells.slice(row * side, (row + 1) * side)),
  );
}

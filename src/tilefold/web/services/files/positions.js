// Text that holds a position and no moves: a board, a link to one, or another program's save.

import { isCount } from "../../core/game.js";
import { readBoard } from "../../core/notation.js";
import { Refusal } from "../../core/refusal.js";
import { makeRules } from "../../core/rules.js";
import { gameFrom } from "../rules-address.js";
import { parseJson } from "./text.js";

const MAX_LENGTH = 4096;
const NO_CHOICES = new URLSearchParams();
// Any word or number of the right length spells a board code, so these are not taken for a game.
const WORD_OR_NUMBER = /^(?!0x)([0-9a-z]{1,15}|[a-z]+)$/i;
// Text that can only have been meant as a board, so that its fault is worth naming.
const MEANT_AS_BOARD = /^(?=\D*\d)[-\dx.,;/()[\]\s]+$|^\S*2048verse\.com\/p\/\S*$/;
const POSITION_LINK = /^https?:\/\/\S*[?&]board=\S*$/;
const GNOME_SAVE = /^[1-9] +[1-9][ \t]*[\r\n][\d\s]*$/;
const SAVE_START = /\{(\s|\\[nrt]?){0,99}"grid\\*"/;
// The score comes after the grid, and only flags come after the score.
const UP_TO_SAVE_END = /^.*?"score\\*"[^{}]{0,200}\}/s;

/**
 * The original's save, where a console or a script has it as a string. Mirrors formats/original.py.
 * @param {string} text @returns {any} undefined if there is none
 */
export function quotedSave(text) {
  const start = text.search(SAVE_START);
  if (start < 0) return undefined;
  const [save = ""] = UP_TO_SAVE_END.exec(text.slice(start)) ?? [];
  // A save has no backslash of its own.
  const state = parseJson(save.replace(/\\[nrt]?/g, ""));
  if (!state) throw new Refusal("fault.cut");
  return state;
}

/** Null for text of another kind. Mirrors formats/files.py. @param {string} text */
export function readPosition(text) {
  const content = text.trim();
  if (text.length > MAX_LENGTH || WORD_OR_NUMBER.test(content)) return null;
  if (POSITION_LINK.test(content)) return readPositionLink(content);
  let board;
  try {
    board = readBoard(text);
  } catch (error) {
    if (GNOME_SAVE.test(content)) return readGnomeSave(content);
    if (MEANT_AS_BOARD.test(content)) throw error;
    return null;
  }
  return gameFrom(NO_CHOICES, board);
}

/** @param {string} address */
function readPositionLink(address) {
  const query = new URLSearchParams(address.replace(/[?#]/g, "&"));
  // The board alone gives the shape.
  for (const name of ["size", "blocks"]) query.delete(name);
  return gameFrom(query, readBoard(address));
}

/** The count of rows and of columns, the rows, the score. Mirrors formats/gnome.py. @param {string} text */
function readGnomeSave(text) {
  const [sides, ...rows] = text.split(/\s*[\r\n]\s*/).map((line) => line.split(/\s+/));
  const size = sides.join("x");
  if (!makeRules({ size })) throw new Refusal("fault.foreign");
  if (rows.length <= Number(sides[0])) throw new Refusal("fault.cut");
  const score = Number(rows.pop()?.join());
  const board = readBoard(rows.join("/"));
  if (board.shape.size !== size || !isCount(score)) throw new Refusal("fault.damaged");
  return gameFrom(NO_CHOICES, board, { score });
}

// Rules in an address.

import { isPlayable, shapeNamed, topTile } from "../core/board.js";
import { Game } from "../core/game.js";
import { blocksRefusal } from "../core/notation.js";
import { Refusal } from "../core/refusal.js";
import { CLASSIC, makeRules, shapeOf } from "../core/rules.js";

/** @import {Rules} from "../core/rules.js" */

export const RULE_PARAMETERS = ["size", "goal", "four_chance", "dealer", "power_ups", "blocks"];

/** @type {Map<unknown, boolean>} */
const SWITCH = new Map(Object.entries({ on: true, true: true, off: false, false: false }));

/** A parameter as a number if it is one, and undefined if absent.
 * @param {URLSearchParams} query @param {string} name */
export function parameter(query, name) {
  const value = query.get(name)?.trim();
  return value && /^\d*\.?\d+(e-\d+)?$/.test(value) ? Number(value) : value;
}

/** What an address says of the rules, for `makeRules` to check. @param {URLSearchParams} query */
function choicesFrom(query) {
  const [size, goal, four_chance, dealer, switched] = RULE_PARAMETERS.map((name) =>
    parameter(query, name),
  );
  const cells = query.get("blocks")?.match(/[^\s,，]+/g);
  const power_ups = SWITCH.get(switched) ?? switched;
  return { size, goal, four_chance, blocks: cells?.map(Number), dealer, power_ups };
}

/** Null if the address names no size, or a value is not allowed. @param {URLSearchParams} query */
export const rulesFrom = (query) => (query.get("size") ? makeRules(choicesFrom(query)) : null);

/**
 * The rules that an address names, on a board if it has one. Refuses, with the reason.
 * @param {URLSearchParams} query @param {import("../core/board.js").Shape} [drawn] the board's
 */
function checkedRules(query, drawn) {
  const choices = choicesFrom(query);
  const size = choices.size ?? drawn?.size ?? CLASSIC.size;
  if (!shapeNamed(size) || (drawn && size !== drawn.size)) throw new Refusal("address.size");
  const shape = shapeNamed(size, choices.blocks ?? drawn?.blocks);
  if (!shape || (drawn?.blocks.length && shape !== drawn)) throw new Refusal("address.blocks");
  if (!isPlayable(shape)) throw blocksRefusal(shape);
  for (const name of /** @type {const} */ (["goal", "four_chance", "dealer", "power_ups"])) {
    if (!makeRules({ [name]: choices[name] })) throw new Refusal(`address.${name}`);
  }
  return /** @type {Rules} */ (makeRules({ ...choices, size, blocks: shape.blocks }));
}

/** The game that starts from a board, or else from a deal. @param {URLSearchParams} query
 * @param {import("../core/board.js").Board} [board] @param {{seed?: number, score?: number}} [start] */
export function gameFrom(query, board, start) {
  const rules = checkedRules(query, board?.shape);
  if (board && !topTile(board)) throw new Refusal("board.empty");
  if (rules.blocks?.some((cell) => board?.cells[cell])) throw new Refusal("address.blocks");
  return new Game(rules, { ...start, board: board && { ...board, shape: shapeOf(rules) } });
}

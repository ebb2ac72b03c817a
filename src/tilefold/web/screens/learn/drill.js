// What is practised: a position and an aim, as an address gives them, and how its tries have gone.

import { isStuck, isTile, MAX_TILE, parseBoard, topTile } from "../../core/board.js";
import { isCount } from "../../core/game.js";
import { Refusal } from "../../core/refusal.js";
import { makeRules } from "../../core/rules.js";
import { t } from "../../services/messages.js";
import { practiceAddress } from "../../services/practice-address.js";
import { parameter } from "../../services/rules-address.js";
import { look } from "../../widgets/appearance.js";

/** @import {Board} from "../../core/board.js" */
/** @typedef {{goal?: number, moves?: number}} Target a tile to make, or a number of moves to last */
/** @typedef {ReturnType<typeof readDrill>} Drill */

const MOVES_TO_SURVIVE = [20, 50];
// A try should be short, so by default a tile that needs more moves than this is not the aim.
const MOST_MOVES_TO_GOAL = 120;

/** The aims on offer. @param {Board} board @returns {Target[]} */
export function targetsFor(board) {
  const next = Math.max(2 * topTile(board), 8);
  const goals = [next, 2 * next, 4 * next].filter((goal) => goal <= MAX_TILE);
  return [...goals.map((goal) => ({ goal })), ...MOVES_TO_SURVIVE.map((moves) => ({ moves }))];
}

/** @param {Board} board @param {URLSearchParams} query @returns {Target} */
function targetOf(board, query) {
  const [goal, moves] = ["goal", "moves"].map((name) => parameter(query, name));
  if (isTile(goal) && goal > topTile(board)) return { goal };
  if (isCount(moves) && moves > 0) return { moves };
  if (goal !== undefined || moves !== undefined) throw new Refusal("practice.badAim");
  const [nearest] = targetsFor(board);
  const missing = (nearest.goal ?? Infinity) - board.cells.reduce((a, b) => a + b);
  return missing <= 2 * MOST_MOVES_TO_GOAL ? nearest : { moves: MOVES_TO_SURVIVE[1] };
}

/** @param {URLSearchParams} query */
export function readDrill(query) {
  const board = parseBoard(query.get("board"));
  if (!board) throw new Refusal("address.board");
  if (!topTile(board)) throw new Refusal("board.empty");
  if (isStuck(board)) throw new Refusal("practice.stuck");
  const { size, blocks } = board.shape;
  const four_chance = parameter(query, "four_chance");
  const rules = makeRules({ size, blocks, goal: "endless", four_chance });
  if (!rules) throw new Refusal("address.four_chance");
  const target = targetOf(board, query);
  const address = practiceAddress(board, rules, target);
  // The address says all there is to a drill, so its tries are stored under its query.
  return { board, rules, target, address, id: address.split("?")[1] };
}

/** @param {Target} target */
export const targetText = ({ goal, moves = 0 }) =>
  goal ? t("practice.make", { tile: look.name(goal) }) : t("practice.last", { count: moves });

/** @param {boolean[]} tries */
export const tallyText = (tries) =>
  tries.length
    ? t("practice.tally", { made: tries.filter(Boolean).length, count: tries.length })
    : t("practice.untried");

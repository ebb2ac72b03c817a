// The controls that choose a set of rules.

import { MAX_TILE, rankOf } from "../core/board.js";
import { autoGoal, makeRules, shapeOf } from "../core/rules.js";
import { chips, field, h, percent, select } from "../ui/controls.js";
import { t } from "../ui/messages.js";
import { firstTiles } from "../ui/preview.js";
import { sizeText } from "../ui/rules-text.js";

/** @import {Rules} from "../core/rules.js" */
/** @typedef {(rules: Rules) => void} Choose */

const POPULAR_SIZES = ["3x3", "4x4", "5x5", "6x6", "8x8", "hex2", "hex3", "hex4"];
const SIDES = ["2", "3", "4", "5", "6", "7", "8"];
const FOUR_CHANCES = [0, 0.1, 0.5];

/** Every cell holds one tile of a staircase, whose foot is the largest tile dealt.
 * @param {Rules} rules */
export const highestTile = (rules) =>
  2 ** (shapeOf(rules).places.length + (rules.four_chance ? 1 : 0));

/** A goal that was the old size's default, or is out of reach, becomes the new size's default.
 * @param {Rules} rules @param {string} size */
function resized(rules, size) {
  const fresh = /** @type {Rules} */ (makeRules({ size, four_chance: rules.four_chance }));
  const usual = rules.goal === autoGoal(shapeOf(rules));
  return usual || Number(rules.goal) > highestTile(fresh) ? fresh : { ...fresh, goal: rules.goal };
}

/** @param {Rules} rules @param {Choose} choose @param {boolean} [hexagons] */
export function sizeControls(rules, choose, hexagons = true) {
  const sizes = POPULAR_SIZES.filter((size) => hexagons || !size.startsWith("hex"));
  const resize = (/** @type {string} */ size) => choose(resized(rules, size));
  const { hexagon } = shapeOf(rules);
  const sides = hexagon ? ["", ""] : rules.size.split("x");
  /** @type {[string, string][]} */
  const options = [...(hexagon ? [""] : []), ...SIDES].map((side) => [side, side || "–"]);
  const side = (/** @type {number} */ which) =>
    select(options, sides[which], (n) =>
      resize(
        sides
          .with(which, n)
          .map((m) => m || n)
          .join("x"),
      ),
    );
  return {
    popular: chips(
      t("size"),
      sizes.map((size) => [size, sizeText(size)]),
      rules.size,
      resize,
    ),
    rows: field(t("rows"), side(0)),
    columns: field(t("columns"), side(1)),
  };
}

/** @param {Rules} rules @param {Choose} choose */
export function goalControl(rules, choose) {
  const highest = Math.min(MAX_TILE, Math.max(highestTile(rules), Number(rules.goal) || 0));
  /** @type {[Rules["goal"], string][]} */
  const goals = firstTiles(rankOf(highest))
    .slice(2)
    .map((goal) => [goal, String(goal)]);
  goals.unshift(["endless", t("goal.endless")]);
  return field(
    t("goal"),
    select(goals, rules.goal, (goal) => choose({ ...rules, goal })),
  );
}

/** @param {Rules} rules @param {Choose} choose */
export function rulesForm(rules, choose) {
  const { popular, rows, columns } = sizeControls(rules, choose);
  const chances = [...new Set([...FOUR_CHANCES, rules.four_chance])];
  return [
    popular,
    h("div", { class: "fields" }, rows, columns, goalControl(rules, choose)),
    chips(
      t("fourChance"),
      chances.map((chance) => [chance, chance ? percent(chance) : t("fourChance.none")]),
      rules.four_chance,
      (four_chance) => choose({ ...rules, four_chance }),
    ),
  ];
}

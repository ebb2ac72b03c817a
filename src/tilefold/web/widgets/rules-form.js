// The controls that choose a set of rules.

import { MAX_TILE, rankOf } from "../core/board.js";
import { CLASSIC, makeRules, shapeOf } from "../core/rules.js";
import { t } from "../services/messages.js";
import { sizeText } from "../services/rules-text.js";
import { blocksForm } from "./blocks-form.js";
import { chips, field, select } from "./controls.js";
import { h, setShown } from "./dom.js";
import { firstTiles } from "./swatch.js";

/** @import {Rules} from "../core/rules.js" */

const POPULAR_SIZES = ["3x3", "4x4", "5x5", "6x6", "8x8", "hex2", "hex3", "hex4"];
const OTHER = "other";
const SIDES = ["2", "3", "4", "5", "6", "7", "8"];

/** To make it, every cell must hold a different tile, the smallest being the largest that is dealt.
 * @param {Rules} rules */
export const highestTile = (rules) =>
  2 ** (shapeOf(rules).openCells.length + (rules.four_chance ? 1 : 0));

/**
 * With another board or dealer, the goal goes back to the default: each has its own.
 * @param {Rules} rules @param {Partial<Record<keyof Rules, unknown>>} changes
 */
export const changed = (rules, changes) =>
  /** @type {Rules} */ (makeRules({ ...rules, ...changes, goal: "auto" }));

/** @param {Rules} rules */
const sidesOf = (rules) => (shapeOf(rules).hexagon ? ["", ""] : rules.size.split("x"));

/**
 * Size, winning tile and blocks.
 * @param {(rules: Rules) => void} choose
 * @param {{hidesSides?: boolean}} [options] rows and columns then show only once "Other" is chosen
 */
export function rulesForm(choose, { hidesSides = false } = {}) {
  let shown = CLASSIC;
  let isOtherChosen = false;
  const resize = (/** @type {string} */ size) => choose(changed(shown, { size, blocks: [] }));
  const blocked = blocksForm(({ size, blocks }) => choose(changed(shown, { size, blocks })));
  const popular = chips(
    t("size"),
    [...POPULAR_SIZES, ...(hidesSides ? [OTHER] : [])].map((size) => [
      size,
      size === OTHER ? t("size.other") : sizeText(size),
    ]),
    (size) => {
      isOtherChosen = size === OTHER;
      if (isOtherChosen) showSize();
      else resize(size);
    },
  );
  popular.classList.add("sizes");
  const sides = [0, 1].map((which) =>
    select((/** @type {string} */ side) => {
      const [rows, columns] = sidesOf(shown).map((old, at) => (at === which ? side : old));
      resize(`${rows || side}x${columns || side}`);
    }),
  );
  const goal = select((/** @type {Rules["goal"]} */ goal) => choose({ ...shown, goal }));

  function showSize() {
    const isOther = hidesSides && (isOtherChosen || !POPULAR_SIZES.includes(shown.size));
    popular.show(isOther ? OTHER : shown.size);
    for (const side of fields.slice(0, sides.length)) setShown(side, isOther || !hidesSides);
  }

  /** @param {Rules} rules @param {boolean} [hexagons] whether they are offered @param {number} [highestGoal] */
  function show(rules, hexagons = true, highestGoal = MAX_TILE) {
    shown = rules;
    showSize();
    blocked.show(rules, hexagons);
    for (const [at, size] of POPULAR_SIZES.entries()) {
      setShown(popular.labels[at], hexagons || !size.startsWith("hex"));
    }
    for (const [which, side] of sidesOf(rules).entries()) {
      const offered = side ? SIDES : ["", ...SIDES];
      sides[which].show(
        offered.map((length) => [length, length || "–"]),
        side,
      );
    }
    const highest = Math.max(Math.min(highestGoal, highestTile(rules)), Number(rules.goal) || 0);
    /** @type {[Rules["goal"], string][]} */
    const goals = firstTiles(rankOf(highest)).map((tile) => [tile, String(tile)]);
    goal.show([["endless", t("goal.endless")], ...goals.slice(2)], rules.goal);
  }

  const fields = [
    field(t("rows"), sides[0]),
    field(t("columns"), sides[1]),
    field(t("goal"), goal),
    blocked.list,
  ];
  const element = h(
    "div",
    { class: "stack" },
    popular,
    h("div", { class: "fields" }, ...fields),
    blocked.editor,
  );
  return Object.assign(element, { show });
}

// Rules in words, and read from an address.

import { autoGoal, CLASSIC, makeRules, shapeOf } from "../core/rules.js";
import { percent, t } from "./messages.js";

/** @import {Rules} from "../core/rules.js" */

/** @param {string} size */
export const sizeText = (size) =>
  size.startsWith("hex") ? t("size.hexagon", { side: size.slice(3) }) : size.replace("x", "×");

/** The size, and whatever differs from the usual. @param {Rules} rules */
export function rulesText(rules) {
  const { size, goal, four_chance } = rules;
  const aim = goal === "endless" ? t("goal.endless") : t("rules.goal", { goal });
  return [
    sizeText(size),
    goal !== autoGoal(shapeOf(rules)) && aim,
    four_chance !== CLASSIC.four_chance && t("rules.fours", { percent: percent(four_chance) }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** A parameter as a number if it is one, and undefined if absent.
 * @param {URLSearchParams} query @param {string} name */
export function parameter(query, name) {
  const value = query.get(name)?.trim();
  return value && /^\d*\.?\d+(e-\d+)?$/.test(value) ? Number(value) : value;
}

/** Null if the address names no size, or a value is not allowed. @param {URLSearchParams} query */
export function rulesFrom(query) {
  const [size, goal, four_chance] = ["size", "goal", "four_chance"].map((name) =>
    parameter(query, name),
  );
  return size ? makeRules({ size, goal, four_chance }) : null;
}

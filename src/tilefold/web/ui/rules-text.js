// Rules in words.

import { autoGoal, CLASSIC, shapeOf } from "../core/rules.js";
import { percent } from "./controls.js";
import { t } from "./messages.js";

/** @param {string} size */
export const sizeText = (size) =>
  size.startsWith("hex") ? t("size.hexagon", { side: size.slice(3) }) : size.replace("x", "×");

/** The size, and whatever differs from the usual. @param {import("../core/rules.js").Rules} rules */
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

/** It names the goal, since an invited friend has seen no lobby. @param {import("../core/rules.js").Rules} rules */
export const raceText = ({ size, goal }) =>
  `${t(goal === "endless" ? "race.forPoints" : "race.to", { goal })} · ${sizeText(size)}`;

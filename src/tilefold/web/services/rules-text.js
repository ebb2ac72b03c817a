// Rules in words.

import { autoGoal, CLASSIC, isVariant, shapeOf } from "../core/rules.js";
import { isolate, percent, t } from "./messages.js";

/** @import {Rules} from "../core/rules.js" */

/** @param {string} size @param {number[]} [blocks] */
export const sizeText = (size, blocks) =>
  (size.startsWith("hex")
    ? t("size.hexagon", { side: size.slice(3) })
    : isolate(size.replace("x", "×"))) + (blocks ? ` · ${t("way.blocks")}` : "");

/** The size or the way of playing, and whatever else differs from the usual. @param {Rules} rules */
export function rulesText(rules) {
  const { size, goal, four_chance, blocks, dealer, power_ups } = rules;
  const aim = goal === "endless" ? t("goal.endless") : t("rules.goal", { goal });
  return [
    (size !== CLASSIC.size || !isVariant(rules)) && sizeText(size),
    blocks && t("way.blocks"),
    power_ups && t("way.power-ups"),
    dealer && t("way.tough"),
    goal !== autoGoal(shapeOf(rules), dealer) && aim,
    four_chance !== CLASSIC.four_chance && t("rules.fours", { percent: percent(four_chance) }),
  ]
    .filter(Boolean)
    .join(" · ");
}

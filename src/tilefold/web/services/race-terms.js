// Whom a race is against, and on what terms. They travel in its address.

import { CLASSIC, shapeOf } from "../core/rules.js";
import { addressOf } from "./navigation.js";
import { rulesFrom } from "./rules-text.js";
import { hasServer } from "./site.js";

/** @import {Rules} from "../core/rules.js" */
/** @typedef {{rival: string, level: string, rules: Rules, seconds: number}} Terms */

export const RIVALS = hasServer ? ["online", "local", "computer"] : ["local", "computer"];
export const CLOCKS = [60, 120, 180, 300, 600, 1200];

/**
 * The computer's levels: which player each uses, and how many moves it makes a second.
 * @type {Record<string, {player: string, rate: number}>}
 */
export const COMPUTER_LEVELS = {
  easy: { player: "random", rate: 1 },
  medium: { player: "quick", rate: 1.5 },
  hard: { player: "careful", rate: 3 },
  expert: { player: "careful", rate: 5.5 },
};

/** Whatever is missing or not allowed takes its default. @param {URLSearchParams} query @returns {Terms} */
export function termsFrom(query) {
  const rival = RIVALS.find((name) => name === query.get("rival")) ?? "local";
  const level = Object.keys(COMPUTER_LEVELS).find((name) => name === query.get("level"));
  const rules = rulesFrom(query) ?? CLASSIC;
  return {
    rival,
    level: level ?? "medium",
    // Two people cannot share one keyboard on a hexagon.
    rules: rival === "local" && shapeOf(rules).hexagon ? CLASSIC : rules,
    seconds: CLOCKS.find((time) => time === Number(query.get("seconds"))) ?? 180,
  };
}

/** @param {string} path @param {Terms} terms @param {string} [id] of a race under way */
export const termsAddress = (path, { rival, level, rules: { size, goal }, seconds }, id) =>
  addressOf(path, {
    rival,
    level: rival === "computer" ? level : undefined,
    size,
    goal,
    seconds,
    id,
  });

/** @param {number} seconds */
export const clockText = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

// Whom a race is against, and on what terms. They travel in its address.

import { makeRules, shapeOf } from "../core/rules.js";
import { addressOf } from "./navigation.js";
import { rulesFrom } from "./rules-address.js";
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

const USUAL_CLOCK = 180;
const USUAL_GOAL = 512;

/** A race's usual goal is lower than a solo game's, so that people reach it within the clock.
 * @param {Partial<Rules>} [board] its size and blocks count @returns {Rules} */
export function raceRules({ size, blocks } = {}) {
  const solo = /** @type {Rules} */ (makeRules({ size, blocks }));
  // Blocks have lowered it already.
  return { ...solo, goal: Math.min(USUAL_GOAL, Number(solo.goal) / (solo.blocks ? 1 : 2)) };
}

/** Moves a second, if no move is wasted: each adds one tile to the board's sum.
 * @param {Rules} rules @param {number} seconds */
export const paceNeeded = ({ goal, four_chance }, seconds) =>
  goal === "endless" ? 0 : goal / (2 + 2 * four_chance) / seconds;

/** Whatever is missing or not allowed takes its default. @param {URLSearchParams} query @returns {Terms} */
export function termsFrom(query) {
  const rival = RIVALS.find((name) => name === query.get("rival")) ?? "local";
  const level = Object.keys(COMPUTER_LEVELS).find((name) => name === query.get("level"));
  const named = rulesFrom(query);
  const usual = raceRules(named ?? {});
  const rules =
    named && query.has("goal")
      ? { ...usual, goal: named.goal, four_chance: named.four_chance }
      : usual;
  return {
    rival,
    level: level ?? "medium",
    // Two people cannot share one keyboard on a hexagon.
    rules: rival === "local" && shapeOf(rules).hexagon ? raceRules() : rules,
    seconds: CLOCKS.find((time) => time === Number(query.get("seconds"))) ?? USUAL_CLOCK,
  };
}

/** @param {string} path @param {Terms} terms @param {string} [id] of a race under way */
export const termsAddress = (path, { rival, level, rules: { size, goal, blocks }, seconds }, id) =>
  addressOf(path, {
    rival,
    level: rival === "computer" ? level : undefined,
    size,
    goal,
    blocks,
    seconds,
    id,
  });

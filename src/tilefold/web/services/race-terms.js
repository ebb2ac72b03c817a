// Whom a race is against, and on what terms. They travel in its address.

import { makeRules, shapeOf } from "../core/rules.js";
import { highestOpen, LEVELS } from "./ladder.js";
import { addressOf } from "./navigation.js";
import { rulesFrom } from "./rules-address.js";
import { hasServer } from "./site.js";

/** @import {Rules} from "../core/rules.js" */
/** @typedef {{rival: string, level: number, rules: Rules, seconds: number}} Terms */

/** Whom one can choose to race. */
export const OPPONENTS = hasServer
  ? ["anyone", "computer", "online", "local"]
  : ["computer", "local"];
export const CLOCKS = [60, 120, 180, 300, 600, 1200];

const USUAL_CLOCK = 180;
const USUAL_GOAL = 512;
// Moves a second. Hardly anyone is faster for a whole race.
const FASTEST_PACE = 4;

/** A race's usual goal is lower than a solo game's, so that people reach it within the clock.
 * @param {Partial<Rules>} [board] its size and blocks count @returns {Rules} */
export function raceRules({ size, blocks } = {}) {
  const solo = /** @type {Rules} */ (makeRules({ size, blocks }));
  // With blocks, the solo goal is low enough already.
  return { ...solo, goal: Math.min(USUAL_GOAL, Number(solo.goal) / (solo.blocks ? 1 : 2)) };
}

/** The highest tile that the clock leaves time for: each move adds one new tile to the board's sum.
 * @param {Rules} rules @param {number} seconds */
export const highestGoal = ({ four_chance }, seconds) =>
  2 ** Math.floor(Math.log2(FASTEST_PACE * seconds * (2 + 2 * four_chance)));

/** Whatever is missing or not allowed takes its default. @param {URLSearchParams} query @returns {Terms} */
export function termsFrom(query) {
  const rival = OPPONENTS.find((name) => name === query.get("rival")) ?? "local";
  const level = LEVELS.find((level) => level === Number(query.get("level")));
  const named = rulesFrom(query);
  const usual = raceRules(named ?? {});
  const rules =
    named && query.has("goal")
      ? { ...usual, goal: named.goal, four_chance: named.four_chance }
      : usual;
  return {
    rival,
    level: level ?? highestOpen(),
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

/** As the server takes them. @param {Pick<Terms, "rules" | "seconds">} terms */
export const termsToSend = ({ rules: { size, goal, blocks }, seconds }) => ({
  size,
  goal,
  blocks,
  seconds,
});

/** @param {string} address */
export const queryOf = (address) => new URLSearchParams(address.split("?")[1]);

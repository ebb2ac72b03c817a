// A player's profile over several games. Mirrors `usual_profile` in ai/coach/manner.py.

/** @import {Profile} from "./chances.js" */

export const [JUDGED_GAMES, SCORED_GAMES] = [3, 20];
const MOVES_AS_SCORES = 10;
const [LOWEST, HIGHEST] = [1000, 200_000];

/** @param {number} level */
export const withinLevels = (level) => Math.min(Math.max(level, LOWEST), HIGHEST);

/** @param {Profile[]} profiles @param {number[]} scores @returns {Profile} */
export function usualProfile(profiles, scores) {
  const { length } = profiles;
  const judged = profiles.reduce((product, it) => product * it.level, 1) ** (1 / length);
  const points = scores.reduce((sum, score) => sum + score, MOVES_AS_SCORES * judged);
  return {
    level: withinLevels(points / (MOVES_AS_SCORES + scores.length)),
    manner: profiles[0].manner.map(
      (_, at) => profiles.reduce((sum, it) => sum + it.manner[at], 0) / length,
    ),
  };
}

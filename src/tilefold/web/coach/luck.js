// Whether a game was lost to its moves or to its tiles. Mirrors ai/review/luck.py.

import { rounded } from "./advice.js";
import { fall } from "./moments.js";

/** @import {Turn} from "../core/game.js" */
/** @import {Verdict} from "./grades.js" */
/**
 * The last decline of a lost game: "It was the moves more than the tiles (the tiles more than the
 * moves; both) that lost the CHANCE you had at move SINCE."
 * @typedef {object} Luck
 * @property {"play" | "luck" | "both"} kind
 * @property {number} since the move, from 1, at which the chance last stood near its highest
 * @property {number} chance what it was then; this is `play + tiles`
 * @property {number} play what the moves gave up from there. It can exceed `chance`, and even 1
 * @property {number} tiles what the new tiles took; below 0 when they gave more back
 * @property {{turn: number, cell: number, value: number, before: number, after: number} | null}
 *   worst_tile the new tile that cost most from there, if it took over 10 points of the chance
 */

const HEALTHY = 0.8;
const MOSTLY = 2;
const CRUEL_TILE = 0.1;

/**
 * For a lost game; null if its last goal was never within reach.
 * @param {Verdict[]} verdicts @param {Turn[]} turns @param {number} hopeless
 * @returns {Luck | null}
 */
export function luckOf(verdicts, turns, hopeless) {
  const { goal } = verdicts[verdicts.length - 1];
  const stage = verdicts.filter((verdict) => verdict.goal === goal);
  const peak = stage.reduce((most, { before }) => Math.max(most, before), 0);
  if (peak < hopeless) return null;
  const start = verdicts.map(({ before }) => before >= HEALTHY * peak).lastIndexOf(true);
  let lostByPlay = 0;
  let worst = null;
  let most = CRUEL_TILE;
  for (let index = start; index < verdicts.length; index++) {
    const { cell, value } = turns[index];
    const [before, after] = [verdicts[index].after, verdicts[index + 1]?.before ?? 0];
    lostByPlay += fall(verdicts[index]);
    if (before - after > most) {
      most = before - after;
      worst = { turn: index + 1, cell, value, before, after };
    }
  }
  const chance = verdicts[start].before;
  const [play, tiles] = [rounded(lostByPlay, 4), rounded(chance - lostByPlay, 4)];
  const kind = play > MOSTLY * tiles ? "play" : tiles > MOSTLY * play ? "luck" : "both";
  return { kind, since: start + 1, chance, play, tiles, worst_tile: worst };
}

// What an error cost this very player. Mirrors ai/review/imitation.py, which explains it.

import { topTile } from "../core/board.js";
import { exponentsOf } from "./advice.js";
import { FOUR_CHANCE, oddsAfter } from "./chances.js";
import { linesOf, slideInto } from "./lines.js";
import { chancesOf, fitLikings, qualitiesOf, SEARCHED } from "./manner.js";
import { topOf } from "./network.js";

/** @import {Board} from "../core/board.js" */
/** @import {ChanceData, Lines, Profile} from "./chances.js" */
/** @typedef {{weights: number[], slips: number, data: ChanceData, profile: Profile}} Imitation */

const TRIES = 32;
const DRAWS = [
  [2, 3],
  [5, 7],
  [11, 13],
  [17, 19],
].map((primes) => primes.map(Math.sqrt));
const ALIVE = 0.15;

/**
 * @param {ChanceData} data @param {import("./manner.js").Choice[]} choices @param {Profile} profile
 * @returns {Imitation}
 */
export function imitate(data, choices, profile) {
  const quick = choices.map((moves) => moves.map((it) => [...it].fill(0, 0, SEARCHED)));
  const { weights, slips } = fitLikings(quick);
  return { weights: weights.slice(SEARCHED), slips, data, profile };
}

/** @param {Uint8Array} slid @param {number} draw */
function withTile(slid, draw) {
  const cells = [...slid.keys()].filter((cell) => !slid[cell]);
  const place = draw * cells.length;
  const board = slid.slice();
  board[cells[Math.floor(place)]] = place % 1 < FOUR_CHANCE ? 2 : 1;
  return board;
}

/**
 * Null if it is stuck.
 * @param {Imitation} player @param {Lines} lines @param {Uint8Array} board
 * @param {number} top @param {number} draw
 */
function afterMove({ weights, slips, data }, lines, board, top, draw) {
  const options = lines.cells.flatMap((_, move) => {
    const slid = board.slice();
    const gained = slideInto(lines, move, board, slid);
    return gained < 0 ? [] : { move, slid, gained };
  });
  const qualities = options.map((option) => qualitiesOf(data, option, top));
  let below = 0;
  for (const [at, chance] of chancesOf(qualities, weights).entries()) {
    below += (1 - slips) * chance + slips / options.length;
    if (draw < below || at === options.length - 1) return options[at].slid;
  }
  return null;
}

/**
 * Of one continuation, from a board that awaits its new tile.
 * @param {Imitation} player @param {Lines} lines @param {Uint8Array} start
 * @param {number} top @param {number[][]} draws
 */
function worth(player, lines, start, top, draws) {
  let slid = start;
  for (const [tileDraw, moveDraw] of draws) {
    if (topOf(slid) > top) break;
    const next = afterMove(player, lines, withTile(slid, tileDraw), top, moveDraw);
    if (!next) return 0;
    slid = next;
  }
  if (topOf(slid) > top) return ALIVE + 1;
  const { alive, logOdds } = oddsAfter(player.data, lines, slid, player.profile);
  return alive * (ALIVE + 1 / (1 + Math.exp(-logOdds)));
}

/** @param {Imitation} player @param {Board} board @param {string} best @param {string} played */
export function costTo(player, board, best, played) {
  const [lines, cells] = [linesOf(board.shape), Uint8Array.from(exponentsOf(board))];
  const top = topOf(cells);
  const [better, own] = [best, played].map((move) => {
    const slid = cells.slice();
    slideInto(lines, board.shape.moves.indexOf(move), cells, slid);
    return slid;
  });
  let lost = 0;
  for (let number = 0; number < TRIES; number++) {
    const draws = DRAWS.map((roots) => roots.map((root) => ((number + 0.5) * root) % 1));
    lost += worth(player, lines, better, top, draws) - worth(player, lines, own, top, draws);
  }
  return lost * Math.sqrt(topTile(board));
}

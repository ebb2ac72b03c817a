// A game from its first move to its last, with a mark at each moment worth a look.

import { standingMoves } from "../../core/standing-moves.js";
import { t } from "../../services/messages.js";
import { lineChart } from "../../widgets/chart.js";
import { h } from "../../widgets/dom.js";

/** @import {Review} from "../../coach/review.js" */
/** @import {Game} from "../../core/game.js" */

const NAMED_TILES = 3;
// Nearer than this share of the width, two tiles' names would overlap.
const NAMES_APART = 0.12;

/** The score before each move, and at the end. @param {Game} game */
const scoresOf = (game) => [...standingMoves(game), game].map(({ score }) => score);

/** The chance of the next tile, or the score where a chance is not known throughout.
 * @param {Game} game @param {Review} review */
function lineOf(game, { moves, outcome }) {
  const chances = moves.flatMap(({ before }) => before ?? []);
  if (chances.length < moves.length) return lineChart(scoresOf(game), t("review.scoreChart"));
  const end = outcome === "lost" ? 0 : (moves[moves.length - 1].after ?? 0);
  return lineChart([...chances, end], t("review.chanceChart"), { ceiling: 1, smooth: false });
}

/** The last few top tiles, each with the count of moves that made it. @param {Review} review */
function tilesMade({ moves }) {
  /** @type {{tile: number, turn: number}[]} */
  const made = [];
  for (let turn = moves.length - 1; turn > 0 && made.length < NAMED_TILES; turn--) {
    const isApart = (made.at(-1)?.turn ?? Infinity) - turn > NAMES_APART * moves.length;
    const tile = moves[turn - 1].goal;
    if (moves[turn].goal > tile && isApart) made.push({ tile, turn });
  }
  return made;
}

/**
 * @param {Game} game @param {Review} review @param {number[]} turns those to mark, from 1
 * @param {(turn: number) => void} choose
 */
export function gameChart(game, review, turns, choose) {
  const chart = lineOf(game, review);
  const names = tilesMade(review).map(({ tile, turn }) =>
    h("span", { class: "made", ...chart.placeOf(turn) }, String(tile)),
  );
  const marks = turns.map((turn) => {
    const isMajor = review.turning_points.some((point) => point.turn === turn);
    return h("i", { class: isMajor && "major", ...chart.placeOf(turn - 1) });
  });
  const cursor = h("b", { class: "cursor" });
  chart.plot.append(...names, ...marks, cursor);
  // Marks are too close together to be buttons, so a click goes to the nearest one.
  chart.plot.onclick = ({ clientX, clientY }) => {
    const distances = marks.map((mark) => {
      const { x, y, width } = mark.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + width / 2 - clientY);
    });
    choose(turns[distances.indexOf(Math.min(...distances))]);
  };
  return Object.assign(chart.element, {
    /** @param {number} turn 0 for none */
    show(turn) {
      cursor.hidden = !turn;
      for (const [name, value] of Object.entries(chart.placeOf(Math.max(turn - 1, 0))))
        cursor.style.setProperty(name, value);
    },
  });
}

// The chance of the goal through a game, with a mark at each error.

import { t } from "../../services/messages.js";
import { lineChart } from "../../widgets/chart.js";
import { h } from "../../widgets/dom.js";

/**
 * @param {import("../../coach/review.js").Review} review
 * @param {number[]} turns those to mark, from 1 @param {number} major how many of them stand out
 * @param {(turn: number) => void} choose
 */
export function chanceChart({ moves, outcome, goal }, turns, major, choose) {
  const end = { lost: 0, reached: 1, open: moves[moves.length - 1].after }[outcome];
  const label = t(moves[0].goal === goal ? "hint.scale" : "review.nextTile", { goal });
  const chart = lineChart([...moves.map(({ before }) => before), end], label, 1);
  const marks = turns.map((turn, at) =>
    h("i", { class: at < major && "major", ...chart.placeOf(turn) }),
  );
  chart.plot.append(...marks);
  // Marks are too close together to be buttons, so a click goes to the nearest one.
  chart.plot.onclick = ({ clientX, clientY }) => {
    const distances = marks.map((mark) => {
      const { x, y, width } = mark.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + width / 2 - clientY);
    });
    if (marks.length) choose(turns[distances.indexOf(Math.min(...distances))]);
  };
  return Object.assign(chart.element, {
    /** @param {number} chosen */
    show(chosen) {
      for (const [at, mark] of marks.entries())
        mark.classList.toggle("chosen", turns[at] === chosen);
    },
  });
}

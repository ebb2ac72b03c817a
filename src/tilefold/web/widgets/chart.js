// A line chart that stretches to any width, with room for marks on top.

import { number } from "../services/messages.js";
import { h, svg } from "./dom.js";

const MAX_POINTS = 400;

/**
 * @param {number[]} values @param {string} label what it shows
 * @param {object} [options]
 * @param {number} [options.ceiling] the value at its top; by default the highest, which is then named
 * @param {boolean} [options.smooth] whether many values are averaged into fewer points
 */
export function lineChart(values, label, { ceiling, smooth = true } = {}) {
  const top = ceiling ?? values.reduce((most, value) => Math.max(most, value), 1);
  const across = (/** @type {number} */ index) =>
    values.length > 1 ? (100 * index) / (values.length - 1) : 50;
  const down = (/** @type {number} */ value) => 100 - (100 * value) / top;
  const stride = smooth ? Math.ceil(values.length / MAX_POINTS) : 1;
  const points = [];
  for (let index = 0; index < values.length; index += stride) {
    const stretch = values.slice(index, index + stride);
    const mean = stretch.reduce((sum, value) => sum + value) / stretch.length;
    points.push(`${across(index)},${down(mean)}`);
  }
  points.push(`${across(values.length - 1)},${down(values[values.length - 1])}`);
  const plot = h(
    "div",
    { class: "plot" },
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
      svg("polygon", {
        points: `${across(0)},100 ${points.join(" ")} ${across(values.length - 1)},100`,
      }),
      svg("polyline", { points: points.join(" ") }),
    ),
  );
  const scale = h("span", { class: "note scale" }, number(top, { notation: "compact" }));
  const element = h(
    "figure",
    { class: "chart" },
    !ceiling && scale,
    plot,
    h("figcaption", { class: "note" }, label),
  );
  return {
    element,
    plot,
    /** Style variables that put a mark on the line. @param {number} index */
    placeOf: (index) => ({ "--x": `${across(index)}%`, "--y": `${down(values[index])}%` }),
  };
}

// Line drawings on a 24-unit square.

import { angleOf } from "../core/board.js";
import { svg } from "./dom.js";

const PATHS = {
  arrow: "M5 12h14M13 6l6 6-6 6",
  back: "M15 6l-6 6 6 6",
  bin: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  board: "M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM13 13h7v7h-7z",
  close: "M7 7l10 10M17 7L7 17",
  computer: "M5 8h14v11H5zM12 8V4M9.5 13v1M14.5 13v1M2 12v3M22 12v3",
  down: "M7 10l5 5 5-5",
  edit: "M5 19l1-4L16 5l3 3L9 18zM14 7l3 3",
  flag: "M5 21V4M5 5h14l-3 4 3 4H5",
  forward: "M9 6l6 6-6 6",
  games: "M12 7v5l3 2M4 12a8 8 0 1 0 3-6.2M4 4v4h4",
  globe: "M12 3a9 9 0 1 0 .01 0M3 12h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18",
  hint: "M9 18h6M10 21h4M8.5 14.5a6 6 0 1 1 7 0z",
  learn: "M2 9l10-5 10 5-10 5zM6 11v5c3 3 9 3 12 0v-5",
  link: "M10 14l4-4M11 7l1-1a4.2 4.2 0 0 1 6 6l-1 1M13 17l-1 1a4.2 4.2 0 0 1-6-6l1-1",
  lock: "M6 11h12v9H6zM9 11V7a3 3 0 0 1 6 0v4",
  more: "M5 11.5a.5.5 0 1 0 .01 0M12 11.5a.5.5 0 1 0 .01 0M19 11.5a.5.5 0 1 0 .01 0",
  pause: "M9 6v12M15 6v12",
  people: "M6.5 6a3 3 0 1 0 .01 0M17.5 6a3 3 0 1 0 .01 0M2 20c0-6 9-6 9 0M13 20c0-6 9-6 9 0",
  play: "M8 5l11 7-11 7z",
  plus: "M12 5v14M5 12h14",
  redo: "M15 5l5 5-5 5M20 10H9.5a4.5 4.5 0 0 0 0 9H12",
  review: "M4 19h16M5 15l4-6 4 3 6-7",
  settings: "M4 7h16M4 17h16M9 4v6M15 14v6",
  share: "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
  trophy: "M7 4h10v5a5 5 0 0 1-10 0zM12 14v6M8 20h8M7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5",
  undo: "M9 5l-5 5 5 5M4 10h10.5a4.5 4.5 0 0 1 0 9H12",
};

// These point along the text, and so turn round with it.
const MIRRORED = ["back", "forward", "undo", "redo"];

/** @typedef {keyof typeof PATHS} IconName */

/** @param {string} path @param {string} [kind] a class */
export const drawing = (path, kind = "") =>
  svg(
    "svg",
    { class: `icon ${kind}`, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: path }),
  );

/** @param {IconName} name */
export const icon = (name) => drawing(PATHS[name], MIRRORED.includes(name) ? "mirrored" : "");

/** @param {string} move */
export function arrow(move) {
  const picture = icon("arrow");
  picture.style.rotate = `${angleOf(move)}rad`;
  return picture;
}

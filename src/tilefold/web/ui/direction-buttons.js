// A button for each move; on a hexagon they show their keys.

import { settings } from "../storage/settings.js";
import { arrow, h } from "./controls.js";
import { HEXAGON_KEYS } from "./input.js";
import { t } from "./messages.js";

/** @param {import("../core/board.js").Shape} shape @param {(move: string) => void} play */
export function directionButtons({ moves, hexagon }, play) {
  return moves.map((move) => {
    const key = hexagon && settings.letterKeys && Object(HEXAGON_KEYS)[move][0];
    const name = [t(`move.${move}`), key].filter(Boolean).join(" ");
    return h(
      "button",
      { type: "button", class: move, "aria-label": name, onclick: () => play(move) },
      arrow(move),
      key && h("kbd", {}, key),
    );
  });
}

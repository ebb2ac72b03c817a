// A button over each cell of a board, for editing it.

import { t } from "../services/messages.js";
import { look } from "./appearance.js";
import { layOut } from "./board.js";
import { fill, h, setShown } from "./dom.js";

/** @import {Board} from "../core/board.js" */

/** @param {HTMLElement} frame the board's @param {(cell: number) => void} tap */
export function cellButtons(frame, tap) {
  const element = frame.appendChild(h("div", { class: "targets" }));
  /** @type {string | undefined} */
  let built;

  /** @param {Board} board @param {(cell: number) => boolean} isOpen whether a tap does anything */
  function show({ shape, cells }, isOpen) {
    if (shape.size !== built) {
      const { width, height, tall, corners } = layOut(shape);
      const size = { "--w": 1 / width, "--h": tall / height };
      const targets = corners.map(([x, y], cell) =>
        h("button", {
          type: "button",
          onclick: () => tap(cell),
          "--x": x / width,
          "--y": y / height,
          ...size,
        }),
      );
      fill(element, ...targets);
      built = shape.size;
    }
    for (const [cell, { row, column }] of shape.places.entries()) {
      const tile = cells[cell]
        ? look.name(cells[cell])
        : t(shape.blocks.includes(cell) ? "block" : "empty");
      element.children[cell].ariaLabel = t("editor.cell", {
        row: row + 1,
        column: column + 1,
        tile,
      });
      setShown(element.children[cell], isOpen(cell));
    }
  }
  return { show };
}

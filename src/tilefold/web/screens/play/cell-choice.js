// Choosing cells of the board: by a tap, or by steering the focus with whatever makes moves.

import { shapeNamed } from "../../core/board.js";
import { focusScreen } from "../../widgets/dom.js";

/**
 * It lasts until the signal aborts.
 * @param {import("../../widgets/board.js").BoardView} view
 * @param {import("../../core/board.js").Board} board
 * @param {{pick: (cell: number) => void, point: (cell: number) => void}} listener
 *   `point` hears of the cell under the mouse or in focus
 * @param {AbortSignal} signal
 */
export function chooseCells({ element }, { shape, cells: tiles }, { pick, point }, signal) {
  const cells = [.../** @type {NodeListOf<HTMLElement>} */ (element.querySelectorAll(".cell"))];
  let cursor = tiles.findIndex(Boolean);

  for (const [at, cell] of cells.entries()) {
    cell.tabIndex = -1;
    cell.classList.toggle("filled", tiles[at] > 0);
    const follow = () => {
      cursor = at;
      point(at);
    };
    /** @param {KeyboardEvent} event */
    const press = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      // The key that pressed the button may still be down.
      if (!event.repeat) pick(at);
    };
    /** A pointer needs no ring around the cell. @param {MouseEvent} event */
    const click = ({ detail }) => {
      if (detail) focusScreen();
      pick(at);
    };
    cell.addEventListener("click", click, { signal });
    cell.addEventListener("keydown", press, { signal });
    cell.addEventListener("focus", follow, { signal });
    cell.addEventListener("pointerenter", () => point(at), { signal });
  }
  element.addEventListener("pointerleave", () => point(-1), { signal });
  element.classList.add("choosing");
  element.ariaReadOnly = "false";
  signal.addEventListener("abort", () => {
    if (element.contains(document.activeElement)) focusScreen();
    element.classList.remove("choosing");
    element.ariaReadOnly = "true";
    for (const cell of cells) {
      cell.removeAttribute("tabindex");
      cell.ariaSelected = null;
    }
  });

  const focus = () => cells[cursor].focus({ preventScroll: true });
  return {
    focus,
    /** @param {number | undefined} chosen */
    select(chosen) {
      for (const [at, cell] of cells.entries()) cell.ariaSelected = at === chosen ? "true" : null;
    },
    /** One cell that way, over blocks too. The first move only shows the focus. @param {string} move */
    steer(move) {
      const line = shapeNamed(shape.size)?.lines[move]?.find((it) => it.includes(cursor)) ?? [];
      if (document.activeElement === cells[cursor])
        cursor = line[line.indexOf(cursor) - 1] ?? cursor;
      focus();
    },
  };
}

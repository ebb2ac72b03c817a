// Putting tiles on a board by hand: by tapping its cells, or by typing or pasting it.

import { boardText, MAX_TILE, withCell } from "../../core/board.js";
import { readBoard } from "../../core/notation.js";
import { explain, t } from "../../services/messages.js";
import { look } from "../../widgets/appearance.js";
import { button } from "../../widgets/buttons.js";
import { chips, field } from "../../widgets/controls.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { firstTiles, namedSwatch } from "../../widgets/swatch.js";

/** @import {Board} from "../../core/board.js" */

export function tilePalette() {
  let brush = 2;
  let last = -1;
  /** @type {[number, Node][]} */
  const brushes = firstTiles(17).map((value) => [value, namedSwatch(look, value)]);
  brushes.unshift([0, h("span", { class: "swatch eraser" }, t("editor.erase"))]);
  const element = chips(t("editor.help"), brushes, (value) => {
    brush = value;
    last = -1;
  });
  element.classList.add("palette");
  element.show(brush);

  /** The board with the chosen tile on that cell; a second tap doubles it. @param {Board} board @param {number} cell */
  function paint(board, cell) {
    const value = board.cells[cell];
    const again = brush && (cell === last || value === brush) && value < MAX_TILE;
    last = cell;
    return withCell(board, cell, (again && 2 * value) || brush);
  }
  return Object.assign(element, { paint });
}

/**
 * A box for a position's text. A half-typed board can read as a smaller one, so what is typed counts
 * only once the player says that it is done. A text that arrives whole, as by a paste, counts at once.
 * @param {(board: Board) => void} change
 */
export function positionField(change) {
  const box = h("textarea", { rows: 2, spellcheck: "false", autocapitalize: "off" });
  const fault = h("p", { class: "status bad", role: "status" });
  const done = button(t("editor.set"), finishTyping);
  let typed = false;
  let replacing = false;

  /** Takes up what has been typed, if anything. @returns whether that went well */
  function finishTyping() {
    try {
      if (typed && box.value.trim()) change(readBoard(box.value));
      return true;
    } catch (error) {
      setText(fault, explain(error));
      return false;
    }
  }

  /** @param {boolean} whole */
  function noteInput(whole) {
    typed = true;
    setText(fault, "");
    setShown(done, box.value.trim());
    if (whole) finishTyping();
  }

  box.onbeforeinput = () => {
    replacing = box.selectionEnd - box.selectionStart === box.value.length;
  };
  box.oninput = () => noteInput(replacing && box.value.length > 1);
  box.onkeydown = (event) => {
    // Where rows are typed one to a line, Enter only starts the next.
    const isOneLine = /\/|^\w+$/.test(box.value);
    if (event.key !== "Enter" || event.isComposing || !isOneLine) return;
    event.preventDefault();
    finishTyping();
  };
  box.onfocus = () => typed || box.select();

  return Object.assign(h("div", { class: "stack" }, field(t("editor.text"), box), done, fault), {
    finishTyping,
    /** @param {Board} board */
    show(board) {
      typed = false;
      setText(fault, "");
      setShown(done, false);
      if (document.activeElement !== box) box.value = boardText(board);
    },
    /** @param {ClipboardEvent} event */
    takePaste(event) {
      const pasted = event.clipboardData?.getData("text");
      if (!pasted || event.target === box) return;
      event.preventDefault();
      box.value = pasted;
      noteInput(true);
    },
  });
}

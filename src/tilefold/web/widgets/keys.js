// Moves, undo and redo from the keyboard.

import { settings } from "../services/storage/settings.js";
import { focusScreen } from "./dom.js";

/** @import {Player} from "./input.js" */

/** By physical position, whatever the layout or input method. */
const RECTANGLE_KEYS = { left: "AH", right: "DL", up: "WK", down: "SJ" };
export const HEXAGON_KEYS = {
  left: "AH",
  right: "DL",
  "up-left": "Q",
  "up-right": "E",
  "down-left": "Z",
  "down-right": "C",
};

/** Dialogs and text fields keep their keys. A closed drop-down list does not: Space opens it. @param {Event} event */
const isForAnotherControl = ({ target }) =>
  Boolean(document.querySelector("dialog")) ||
  (target instanceof HTMLElement &&
    (target.isContentEditable || target.matches("input:not([type=checkbox]), textarea")));

/** @param {Player} player @param {AbortSignal} signal */
export function listenToKeys(player, signal) {
  const { seat } = player;
  // On a hexagon, up or down makes the next left or right diagonal, and every one while it is held.
  // `lean` is that "up" or "down".
  let lean = "";
  let leanHeld = false;
  let leanUsed = false;
  const setLean = (/** @type {string} */ arrow) => {
    if (arrow === lean) return;
    lean = arrow;
    document.body.dataset.lean = arrow;
  };

  /** @param {KeyboardEvent} event */
  const press = (event) => {
    if (event.altKey || isForAnotherControl(event)) return;
    if (event.ctrlKey || event.metaKey) return undoKey(event, player);
    const { hexagon } = player.shape();
    const arrow = /^Arrow(\w+)/.exec(event.key.startsWith("Arrow") ? event.key : event.code);
    // With two players, HJKL are off: they are too near the player who has the arrows.
    if (seat !== undefined && !(seat ? arrow : /^Key[WASD]$/.test(event.code))) return;
    const letter = (settings.letterKeys || seat === 0) && /^Key(.)$/.exec(event.code)?.[1];
    let move = arrow
      ? arrow[1].toLowerCase()
      : Object.entries(hexagon ? HEXAGON_KEYS : RECTANGLE_KEYS).find(
          ([, letters]) => letter && letters.includes(letter),
        )?.[0];
    if (event.key === "Escape") setLean("");
    if (!move) return;
    event.preventDefault();
    if (hexagon && (move === "up" || move === "down")) {
      if (event.repeat) return;
      leanHeld = true;
      leanUsed = false;
      addEventListener("keyup", release, { signal });
      return setLean(lean && lean !== move ? "" : move);
    }
    if (hexagon && arrow && lean) move = `${lean}-${move}`;
    leanUsed = true;
    if (!leanHeld) setLean("");
    // At a game's end, an extra arrow key must leave the focus on the card's button.
    if (document.activeElement?.matches(":is(a, button, select, input):not(#outcome *)"))
      focusScreen();
    player.move(move);
  };
  /** @param {KeyboardEvent} event */
  const release = ({ key }) => {
    if (key !== "ArrowUp" && key !== "ArrowDown") return;
    if (leanUsed) setLean("");
    leanHeld = false;
  };
  addEventListener("keydown", press, { signal });
}

/** @param {KeyboardEvent} event @param {Player} player */
function undoKey(event, player) {
  // Shortcuts follow the printed letter, unless the layout has no Latin ones.
  const letter = (
    /^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "")
  ).toLowerCase();
  if (letter === "z" && !event.shiftKey) player.undo?.(event.repeat);
  else if (letter === "z" || (letter === "y" && event.ctrlKey && !event.shiftKey)) player.redo?.();
  else return;
  event.preventDefault();
}

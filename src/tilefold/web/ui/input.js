// Keys, swipes and drags all become one thing: a move.

import { angleOf } from "../core/board.js";
import { settings } from "../storage/settings.js";

/** @import {Shape} from "../core/board.js" */
/**
 * @typedef {object} Player
 * @property {() => Shape} shape
 * @property {(move: string) => void} move
 * @property {(held: boolean) => void} [undo]
 * @property {() => void} [redo]
 */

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
// In pixels: a flick counts on release, a straight swipe early, and any swipe in the end.
const FLICK = 12;
const STRAIGHT = 18;
const FAR = 56;

/** @param {Event} event */
const inField = ({ target }) =>
  target instanceof HTMLElement &&
  (target.isContentEditable || Boolean(target.closest("input, textarea, select")));

/**
 * @param {Player} player
 * @param {{within?: Element, only?: "arrows" | "letters", signal?: AbortSignal}} [options]
 *   `within` is the dialog that must be on top; without it, none may be open
 */
export function listenToKeys(player, { within, only, signal } = {}) {
  // On a hexagon, up or down leans the next left or right, and every one while it is held.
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
    const top = [...document.querySelectorAll("dialog[open]")].at(-1);
    if (event.altKey || inField(event) || top !== within) return;
    if (event.ctrlKey || event.metaKey) return undoKey(event, player);
    const { hexagon } = player.shape();
    const arrow = /^Arrow(\w+)/.exec(event.key.startsWith("Arrow") ? event.key : event.code);
    if (only && (only === "arrows") !== Boolean(arrow)) return;
    const letter = (settings.letterKeys || only) && /^Key(.)$/.exec(event.code)?.[1];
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
      return setLean(lean && lean !== move ? "" : move);
    }
    if (hexagon && arrow && lean) move = `${lean}-${move}`;
    leanUsed = true;
    if (!leanHeld) setLean("");
    player.move(move);
  };
  /** @param {KeyboardEvent} event */
  const release = ({ key }) => {
    if (key !== "ArrowUp" && key !== "ArrowDown") return;
    if (leanUsed) setLean("");
    leanHeld = false;
  };
  addEventListener("keydown", press, { signal });
  addEventListener("keyup", release, { signal });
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

/** @param {HTMLElement} area @param {Player} player @param {AbortSignal} [signal] */
export function listenToSwipes(area, player, signal) {
  /** Where each pointer went down, until it has made its move. @type {Map<number, number[]>} */
  const starts = new Map();
  let swiped = false;

  area.addEventListener("pointerdown", (event) => {
    swiped = false;
    if (event.isPrimary) starts.clear();
    // Two fingers down together are a pinch.
    if (starts.size) starts.clear();
    else if (!event.button && !inField(event)) {
      starts.set(event.pointerId, [event.clientX, event.clientY]);
    }
  });

  /** @param {PointerEvent} event */
  const follow = (event) => {
    const start = starts.get(event.pointerId);
    if (!start) return;
    const [x, y] = [event.clientX - start[0], event.clientY - start[1]];
    const distance = Math.hypot(x, y);
    const { moves } = player.shape();
    const fit = (/** @type {string} */ move) => Math.cos(Math.atan2(y, x) - angleOf(move));
    const move = moves.reduce((best, other) => (fit(other) > fit(best) ? other : best));
    const straight = fit(move) > Math.cos((0.7 * Math.PI) / moves.length);
    const released = event.type === "pointerup";
    const clear = distance >= (released ? FLICK : straight ? STRAIGHT : FAR);
    if (clear || released) starts.delete(event.pointerId);
    if (!clear) return;
    swiped = true;
    player.move(move);
  };
  addEventListener("pointermove", follow, { signal });
  addEventListener("pointerup", follow, { signal });
  addEventListener("pointercancel", (event) => starts.delete(event.pointerId), { signal });
  /** Left alone, a quick swipe starts a fling, which swallows the next tap. @param {TouchEvent} event */
  const stopFling = (event) => {
    const scrolls = getComputedStyle(area).touchAction === "auto";
    if (event.touches.length === 1 && event.cancelable && !scrolls) event.preventDefault();
  };
  area.addEventListener("touchmove", stopFling, { passive: false });
  area.addEventListener("dragstart", (event) => event.preventDefault());

  /** A swipe that began on a button must not press it. @param {MouseEvent} event */
  const swallowClick = (event) => {
    if (!swiped || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  };
  area.addEventListener("click", swallowClick, { capture: true });
}

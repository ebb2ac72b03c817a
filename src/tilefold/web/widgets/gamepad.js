// Gamepads with the standard layout. A browser sends no events for them, so they are polled.

import { nearestMove } from "./swipes.js";

/** @import {Player} from "./input.js" */

const BUTTONS = {
  confirm: 0,
  undo: 1,
  redo: 2,
  hint: 3,
  swap: 4,
  remove: 5,
  up: 12,
  down: 13,
  left: 14,
  right: 15,
};
// A stick counts once it is pushed this far, and again only after it has come back.
const PUSHED = 0.6;
const RELEASED = 0.3;

let watching = false;

/** @param {(pad: number, act: (player: Player) => unknown) => void} tell */
export function watchGamepads(tell) {
  if (watching) return;
  watching = true;
  /** For each gamepad, what it held at the last look. @type {Map<number, Set<string>>} */
  const held = new Map();

  function poll() {
    // On any other pad, wheel or pedal, the numbers of the buttons and axes mean nothing.
    const pads = navigator.getGamepads().flatMap((pad) => (pad?.mapping === "standard" ? pad : []));
    for (const [seat, pad] of pads.entries()) {
      const before = held.get(pad.index) ?? new Set();
      const down = Object.entries(BUTTONS).filter(([, at]) => pad.buttons[at]?.pressed);
      const now = new Set(down.map(([name]) => name));
      const [x = 0, y = 0] = pad.axes;
      if (Math.hypot(x, y) > (before.has("stick") ? RELEASED : PUSHED)) now.add("stick");
      held.set(pad.index, now);
      for (const name of now) {
        if (!before.has(name) && !pressOnPage(name)) {
          tell(seat, (player) => play(player, name, now, [x, y]));
        }
      }
    }
    watching = pads.length > 0;
    if (watching) requestAnimationFrame(poll);
  }
  poll();
}

/** Buttons that answer a question or press the control in focus. @param {string} name */
function pressOnPage(name) {
  const dialog = document.querySelector("dialog");
  const control = dialog?.querySelector(".primary") ?? document.activeElement;
  if (name === "confirm" && control instanceof HTMLElement) control.click();
  if (name === "undo") dialog?.close();
  return Boolean(dialog) || name === "confirm";
}

/** @param {Player} player @param {string} name @param {Set<string>} held @param {number[]} stick */
function play(player, name, held, [x, y]) {
  const shape = player.shape();
  if (name === "undo") return player.undo?.(false);
  if (name === "redo") return player.redo?.();
  if (name === "hint") return player.hint?.();
  if (name === "swap" || name === "remove") return player.powerUp?.(name);
  if (name === "stick") return player.move(nearestMove(shape, x, y));
  if (!shape.hexagon) return player.move(name);
  // On a hexagon, holding up or down makes left and right diagonal.
  const lean = ["up", "down"].find((way) => held.has(way));
  if (name === "left" || name === "right") return player.move(lean ? `${lean}-${name}` : name);
}

// Swipes and mouse drags. Each finger is tracked separately, so a resting one blocks no swipe.

import { angleOf } from "../core/board.js";

/** @import {Shape} from "../core/board.js" */
/** @typedef {{x: number, y: number, time: number, moved: boolean, spent: boolean}} Contact */

// The pixels after which a swipe counts: on release, if it is straight, and in any case.
// A thumb often curves at first, so it has to go further than a mouse.
const FLICK = 12;
const STRAIGHT = { finger: 36, mouse: 22 };
const FAR = 72;
const STILL = 6;
// Two fingers that land within this many milliseconds, and both move, are a pinch.
const TOGETHER = 300;

/** @param {string} move @param {number} x @param {number} y */
const alignment = (move, x, y) => Math.cos(Math.atan2(y, x) - angleOf(move));

/** @param {Shape} shape @param {number} x @param {number} y */
export const nearestMove = ({ moves }, x, y) =>
  moves.reduce((best, move) => (alignment(move, x, y) > alignment(best, x, y) ? move : best));

/** Fields and whatever scrolls. A panel scrolls only if it has too little room. @param {Element} target */
function takesDrags(target) {
  const panel = target.closest(".panel");
  const overflows = panel && panel.scrollHeight > panel.clientHeight + 8;
  return overflows || target.closest("input, textarea, select, .scrolls");
}

/** @param {HTMLElement} area @param {import("./input.js").Player} player @param {AbortSignal} signal */
export function listenToSwipes(area, player, signal) {
  /** By pointer. @type {Map<number, Contact>} */
  const down = new Map();
  const active = { passive: false, signal };
  let swiped = false;
  let pinching = false;

  /** @param {PointerEvent} event */
  function begin(event) {
    const { isPrimary, button, target, pointerId, pointerType, clientX: x, clientY: y } = event;
    swiped = false;
    if (isPrimary) down.clear();
    if (!down.size) pinching = false;
    if (button || takesDrags(/** @type {Element} */ (target))) return;
    // A touch stays with the element that it began on, even once a move has taken that off the page.
    if (pointerType === "touch") target?.addEventListener("touchmove", keepFromBrowser, active);
    down.set(pointerId, { x, y, time: event.timeStamp, moved: false, spent: false });
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    const start = down.get(event.pointerId);
    const released = event.type === "pointerup";
    if (released) down.delete(event.pointerId);
    if (!start || start.spent) return;
    const [x, y] = [event.clientX - start.x, event.clientY - start.y];
    const distance = Math.hypot(x, y);
    const others = [...down.values()].filter((other) => other !== start);
    start.moved ||= distance > STILL;
    pinching ||=
      start.moved &&
      others.some(
        ({ moved, spent, time }) => moved && !spent && Math.abs(time - start.time) < TOGETHER,
      );
    if (pinching) return;

    const shape = player.shape();
    const move = nearestMove(shape, x, y);
    const straight = alignment(move, x, y) > Math.cos((0.55 * Math.PI) / shape.moves.length);
    const early = event.pointerType === "mouse" ? STRAIGHT.mouse : STRAIGHT.finger;
    if (distance < (released ? FLICK : straight ? early : FAR)) return;
    // A resting finger slips a little, which must not count when it is lifted.
    for (const contact of [start, ...others]) contact.spent = true;
    swiped = true;
    player.move(move);
  }

  /** Left alone, a swipe starts a fling that swallows the next tap, or a zoom. @param {Event} event */
  function keepFromBrowser(event) {
    if (down.size && !pinching && event.cancelable) event.preventDefault();
  }

  /** A swipe that began on a button must not press it. @param {MouseEvent} event */
  function swallowClick(event) {
    if (!swiped || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  }

  area.classList.add("swipe-area");
  signal.addEventListener("abort", () => area.classList.remove("swipe-area"));
  area.addEventListener("pointerdown", begin, { signal });
  addEventListener("pointermove", follow, { signal });
  addEventListener("pointerup", follow, { signal });
  addEventListener("pointercancel", (event) => down.delete(event.pointerId), { signal });
  addEventListener("touchmove", keepFromBrowser, active);
  area.addEventListener("dragstart", (event) => event.preventDefault(), { signal });
  area.addEventListener("click", swallowClick, { capture: true, signal });
}

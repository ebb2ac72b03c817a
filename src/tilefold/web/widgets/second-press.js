// Ignores the second tap of a double tap, if it would land on another control.

import { focusScreen } from "./dom.js";

const DOUBLE_TAP = 450;
// In pixels. Two taps of a finger land further apart than two clicks.
const SAME_PLACE = { finger: 24, mouse: 5 };
const CONTROLS = "a, button, label, input, select, textarea, summary, dialog";

/** @param {Event} event */
const controlOf = ({ target }) =>
  target instanceof Element ? (target.closest("label") ?? target.closest(CONTROLS)) : null;

export function guardSecondPresses() {
  /** @type {{control: Element | null, time: number, x: number, y: number}} */
  let last = { control: null, time: 0, x: 0, y: 0 };
  let reach = SAME_PLACE.mouse;
  addEventListener("pointerdown", ({ pointerType }) => {
    reach = pointerType === "mouse" ? SAME_PLACE.mouse : SAME_PLACE.finger;
  });

  /** The first tap has put another control under the finger. @param {MouseEvent} event */
  function dropIfUnaimed(event) {
    const { timeStamp: time, clientX: x, clientY: y } = event;
    // A key or a program made this click.
    if (!event.detail) return;
    const control = controlOf(event);
    const again = time - last.time < DOUBLE_TAP && Math.hypot(x - last.x, y - last.y) < reach;
    if (again && last.control && control !== last.control) {
      event.preventDefault();
      event.stopImmediatePropagation();
      last.time = time;
    } else if (event.type === "click") last = { control, time, x, y };
  }
  // A list opens, and a field takes the focus, before the click.
  addEventListener("mousedown", dropIfUnaimed, { capture: true });
  addEventListener("click", dropIfUnaimed, { capture: true });

  // A clicked button would keep the focus, and Space would press it again.
  addEventListener(
    "click",
    (event) => {
      const control = controlOf(event);
      if (event.detail && control?.matches("main button")) focusScreen();
    },
    { capture: true },
  );
}

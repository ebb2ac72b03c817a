// Confetti in the tiles' colours, thrown from behind a board.

import { slideTime } from "./appearance.js";
import { h } from "./dom.js";

const PIECES = 48;

/** @param {HTMLElement} frame of the board */
export function throwConfetti(frame) {
  if (!slideTime) return;
  const { x, y, width, height } = frame.getBoundingClientRect();
  const layer = h("div", {
    class: "confetti",
    "--x": `${x + width / 2}px`,
    "--y": `${y + height / 2}px`,
  });
  document.body.prepend(layer);
  const flights = Array.from({ length: PIECES }, (_, index) => {
    const angle = (2 * Math.PI * index) / PIECES;
    const reach = 0.58 + 0.5 * Math.random();
    const [across, down] = [Math.cos(angle) * width * reach, Math.sin(angle) * height * reach];
    return layer.appendChild(h("i", { class: `rank-${3 + (index % 10)}` })).animate(
      [
        { translate: "0 0", easing: "cubic-bezier(0.1, 0.8, 0.3, 1)" },
        { translate: `${across}px ${down}px`, opacity: 1, offset: 0.5, easing: "ease-in" },
        { translate: `${1.1 * across}px ${down + 120}px`, opacity: 0, rotate: `${reach}turn` },
      ],
      { duration: 1300 + 700 * Math.random(), fill: "both" },
    ).finished;
  });
  Promise.allSettled(flights).then(() => layer.remove());
}

// On a first visit, shows without words how to move: a swiping finger, or the arrow keys.

import { touchOnly } from "../../widgets/appearance.js";
import { h } from "../../widgets/dom.js";
import { arrow } from "../../widgets/icons.js";

/** @param {import("./screen.js").Play} play */
export function showFirstCue({ session, board, signal }) {
  const { turns, board: position } = session.game;
  const { rowLengths, places, hexagon, moves } = position.shape;
  if (turns.length || hexagon || session.noBest || !session.isFirstGame) return;
  // It lies in the empty row nearest the middle, clear of any digit.
  const middle = rowLengths.length / 2;
  const [row] = [...rowLengths.keys()]
    .filter((at) => !places.some((place, cell) => place.row === at && position.cells[cell]))
    .sort((a, b) => Math.abs(a + 0.4 - middle) - Math.abs(b + 0.4 - middle));
  if (row === undefined) return;

  const keys = moves.map((move) => h("kbd", { class: move }, arrow(move)));
  const finger = [arrow("left"), h("i"), arrow("right")];
  const cue = h(
    "div",
    {
      id: "cue",
      class: touchOnly.matches ? "finger" : "keys",
      "aria-hidden": "true",
      "--y": (row + 0.5) / rowLengths.length,
    },
    ...(touchOnly.matches ? finger : keys),
  );
  board.frame.append(cue);
  session.listeners.add(
    ({ kind }) => ["blocked", "background"].includes(kind) || cue.remove(),
    signal,
  );
}

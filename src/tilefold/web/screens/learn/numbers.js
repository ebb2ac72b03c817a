// Lessons and puzzles speak of tiles by their numbers, so their boards show numbers in any look.

import { followAppearance, look, slideTime } from "../../widgets/appearance.js";
import { CLASSIC_COLOURS, NUMBERS } from "../../widgets/board.js";
import { BoardPicture, LiveBoard } from "../../widgets/board-box.js";

const numberLook = () => (look === CLASSIC_COLOURS ? look : NUMBERS);

export class NumberBoard extends LiveBoard {
  /** @param {AbortSignal} signal */
  constructor(signal) {
    super(signal);
    followAppearance(() => this.view.restyle({ look: numberLook(), duration: slideTime }), signal);
  }
}

/** @param {import("../../core/board.js").Board} board */
export function numberPicture(board) {
  const picture = new BoardPicture();
  picture.view.restyle({ look: numberLook(), duration: 0 });
  picture.show(board);
  return picture.element;
}

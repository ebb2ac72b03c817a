// A wrong move on the board: what it leads to is played out, and then taken back.

import { t } from "../../services/messages.js";
import { announce } from "../../widgets/announcer.js";
import { outline, playStep } from "./on-board.js";

/** @import {Step} from "../../core/game.js" */

// In milliseconds.
const BETWEEN_TURNS = 1200;
const LAST_LOOK = 2200;

/** @param {import("../../widgets/board-box.js").LiveBoard} board @param {AbortSignal} signal */
export function wrongMoves(board, signal) {
  /** @type {{first: Step, ring?: Element} | undefined} */
  let showing;
  let timer = 0;

  /** @returns whether there was one to take back */
  function takeBack() {
    clearTimeout(timer);
    if (!showing) return false;
    showing.ring?.remove();
    board.element.classList.remove("wrong");
    board.view.rewind(showing.first);
    announce(t("wrong.takenBack"));
    showing = undefined;
    return true;
  }

  /** @param {Step[]} steps */
  function play([step, ...rest]) {
    // Any later turn slides the new tile away from its ring.
    if (step !== showing?.first) showing?.ring?.remove();
    playStep(board, step);
    timer = rest.length ? setTimeout(play, BETWEEN_TURNS, rest) : setTimeout(takeBack, LAST_LOOK);
  }

  /** @param {Step[]} steps @param {boolean} [blameTile] whether to point at the first new tile */
  function show(steps, blameTile = false) {
    const [first] = steps;
    showing = { first };
    if (blameTile) showing.ring = outline(board, first.board.shape, "blamed", first.cell);
    board.element.classList.add("wrong");
    play(steps);
  }

  signal.addEventListener("abort", () => clearTimeout(timer));
  return { show, takeBack };
}

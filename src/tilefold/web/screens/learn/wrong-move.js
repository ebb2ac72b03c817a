// A wrong move on the board. It stays there, and what it leads to is played a move at a time,
// until the player takes it back. Nothing happens on a timer.

import { t } from "../../services/messages.js";
import { announce } from "../../widgets/announcer.js";
import { button, buttonRow, PRIMARY } from "../../widgets/buttons.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { outline, playStep } from "./on-board.js";

/** @import {Step} from "../../core/game.js" */
/**
 * @typedef {object} Line
 * @property {Step[]} steps the wrong move, and those that follow from it
 * @property {boolean} [blameTile] whether to point at the first new tile
 * @property {(shown: number) => string} [caption] once so many steps are shown, from 2
 */

/**
 * @param {import("../../widgets/board-box.js").LiveBoard} board
 * @param {() => void} onTakenBack
 */
export function wrongMoves(board, onTakenBack) {
  /** @type {Line & {shown: number, ring?: Element} | undefined} */
  let showing;
  const caption = h("p", { role: "status" });
  const forward = button("", playNext, PRIMARY);
  const again = button(t("wrong.again"), takeBack, { icon: "undo" });
  const element = h("div", { class: "stack", hidden: "" }, caption, buttonRow(forward, again));

  /** @returns whether there was one to take back */
  function takeBack() {
    if (!showing) return false;
    const { steps, shown, ring } = showing;
    showing = undefined;
    ring?.remove();
    board.element.classList.remove("wrong");
    if (shown === 1) board.view.rewind(steps[0]);
    else board.show(steps[0].before);
    setShown(element, false);
    announce(t("wrong.takenBack"));
    onTakenBack();
    return true;
  }

  function playNext() {
    const step = showing?.steps[showing.shown];
    if (!showing || !step) return;
    const shown = ++showing.shown;
    const isOver = shown === showing.steps.length;
    // Any later turn slides the new tile away from its ring.
    if (shown > 1) showing.ring?.remove();
    playStep(board, step);
    setText(caption, shown > 1 ? (showing.caption?.(shown) ?? "") : "");
    setText(forward, t(shown > 1 ? "wrong.next" : "wrong.see"));
    setShown(forward, !isOver);
    again.classList.toggle("primary", isOver);
    (isOver ? again : forward).focus({ preventScroll: true });
  }

  /** @param {Line} line */
  function show(line) {
    const [first] = line.steps;
    showing = { ...line, shown: 0 };
    if (line.blameTile) showing.ring = outline(board, first.board.shape, "blamed", first.cell);
    board.element.classList.add("wrong");
    setShown(element, true);
    playNext();
  }

  return { element, show, takeBack };
}

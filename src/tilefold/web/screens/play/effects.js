// Animation, sound and vibration for a blocked move, a new top tile, a new best, the win and the loss.

import { autoGoal } from "../../core/rules.js";
import { loadPart } from "../../services/loading.js";
import { t } from "../../services/messages.js";
import { look } from "../../widgets/appearance.js";
import { momentOf, playFeedback } from "../../widgets/feedback.js";
import { notify } from "../../widgets/notices.js";

/** @param {import("./screen.js").Play} play @param {ReturnType<typeof import("./top-bar.js").topBar>} top */
export function playEffects({ session, board, signal }, top) {
  let hadNewBest = session.hasNewBest;

  /** A win can be shown without it, so it is not part of the first load. */
  async function celebrate() {
    (await loadPart(import("../../widgets/confetti.js"))).throwConfetti(board.frame);
  }

  /** @param {import("../../core/game.js").Step} step */
  function mark(step) {
    const { game, justWon, hasNewBest } = session;
    const [moment, tile] = momentOf(step);
    const passedBest = hasNewBest && !hadNewBest;
    if (step.gained) top.showGain(step.gained);
    if (passedBest) top.cheerBest();
    if (justWon) celebrate().catch(() => {});
    if (moment === "top") board.view.ripple(step.board.cells.indexOf(tile), tile);
    playFeedback(justWon ? "win" : game.over ? "loss" : passedBest ? "best" : moment, tile);

    const { goal } = game.rules;
    const pastGoal =
      goal === "endless" ? tile >= autoGoal(game.board.shape, game.rules.dealer) : tile > goal;
    const isNewTop = step.before.cells.every((value) => value < tile);
    if (pastGoal && isNewTop) {
      const isOnBoard = () => session.game.board.cells.includes(tile);
      notify(t("reached", { tile: look.name(tile) }), undefined, isOnBoard);
    }
  }

  session.listeners.add((change) => {
    if (change.kind === "move" || change.kind === "redo") mark(change.step);
    if (change.kind === "blocked" && !session.game.over) {
      board.view.nudge(change.move);
      playFeedback("blocked");
    }
    hadNewBest = session.hasNewBest;
  }, signal);
}

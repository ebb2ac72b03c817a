// The coach's advice on the analysis board's position.

import { boardText, isStuck, topTile } from "../../core/board.js";
import { adviceFor } from "../../services/advice.js";
import { markAssisted } from "../../services/help.js";
import { t } from "../../services/messages.js";
import { adviceCard, agreesToHint } from "../../widgets/advice-card.js";
import { button } from "../../widgets/buttons.js";
import { fill, h } from "../../widgets/dom.js";
import { card, note } from "../../widgets/layout.js";
import { retryButton, Status } from "../../widgets/status.js";

/** @import {Seen} from "../../services/coach.js" */

/**
 * @param {import("../../widgets/board-box.js").LiveBoard} board
 * @param {import("../../services/session.js").Session} session @param {AbortSignal} showing
 */
export function chances(board, session, showing) {
  const status = new Status();
  const slot = h("div", { class: "slot" });
  let current = new AbortController();
  showing.addEventListener("abort", () => current.abort());

  /** @param {Seen | null} seen null while there is nothing to judge */
  function show(seen) {
    current.abort();
    current = new AbortController();
    const { signal } = current;
    status.clear();
    // The last card stays until the next is ready, so that the controls under it keep still.
    slot.querySelector("#advice")?.removeAttribute("data-move");
    if (!seen || !topTile(seen.board)) return fill(slot);
    if (isStuck(seen.board)) return fill(slot, note(t("hint.stuck")));
    if (
      boardText(seen.board) === boardText(session.game.board) &&
      session.helpCostsBest(session.id)
    ) {
      const agree = async () => {
        if (!(await agreesToHint(signal))) return;
        markAssisted(session, session.id);
        show(seen);
      };
      return fill(slot, card(note(t("analysis.ownGame")), button(t("analysis.reveal"), agree)));
    }
    status.run(async () => {
      const onWarming = () => {
        if (signal.aborted) return;
        fill(slot);
        status.busy(t("server.warming"));
      };
      const advice = await adviceFor(seen, { signal, onWarming }).catch((error) => {
        if (!signal.aborted) fill(slot);
        throw error;
      });
      if (signal.aborted) return;
      fill(slot, adviceCard(advice));
      status.say(
        "",
        retryButton(advice.strong?.refusal, () => show(seen)),
      );
      const marker = board.mark(advice.moves[0].move);
      signal.addEventListener("abort", () => marker.remove());
    });
  }
  return Object.assign(h("div", { class: "slot" }, slot, status.element), { show });
}

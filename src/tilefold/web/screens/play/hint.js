// A hint: a marker on the board's edge, and the coach's card.

import { isStuck } from "../../core/board.js";
import { adviceFor } from "../../services/advice.js";
import { markAssisted } from "../../services/help.js";
import { t } from "../../services/messages.js";
import { adviceCard, agreesToHint } from "../../widgets/advice-card.js";
import { announce } from "../../widgets/announcer.js";
import { hintText } from "../../widgets/coach-text.js";
import { notify } from "../../widgets/notices.js";

export class Hints {
  #play;
  /** Aborting it takes the latest hint away. */
  #asking = new AbortController();
  /** The game that the player has agreed to take hints in, though none may have come yet. */
  #agreedFor = "";

  /** @param {import("./screen.js").Play} play */
  constructor(play) {
    this.#play = play;
  }

  async show() {
    const { session, board, slot, status, signal: showing } = this.#play;
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    const { game, id } = session;
    const position = game.board;
    if (showing.aborted) return;
    if (isStuck(position))
      return notify(t("hint.stuck"), undefined, () => session.game.board === position);
    const drop = () => {
      this.#asking.abort();
      status.clear();
    };
    showing.addEventListener("abort", drop, { signal });
    session.listeners.add(() => session.game.board !== position && drop(), signal);

    if (session.helpCostsBest(id) && this.#agreedFor !== id) {
      status.say();
      if (!(await agreesToHint(signal))) return;
      this.#agreedFor = id;
      status.busy(t("working"));
    }
    const onWarming = () => signal.aborted || status.busy(t("server.warming"));
    const advice = await adviceFor(game, { signal, onWarming });
    // Marking catches up with other tabs, which may change the board.
    if (!signal.aborted) markAssisted(session, id);
    if (signal.aborted) return;
    const parts = [board.mark(advice.moves[0].move), slot.appendChild(adviceCard(advice))];
    announce(hintText(advice));
    signal.addEventListener("abort", () => {
      for (const part of parts) part.remove();
    });
  }
}

// The computer plays the current game, until the player makes any move.

import { isStuck } from "../../core/board.js";
import { LEVELS } from "../../services/computer.js";
import { explain, t } from "../../services/messages.js";
import { Pace } from "../../services/pace.js";
import { announce } from "../../widgets/announcer.js";
import { iconButton } from "../../widgets/buttons.js";
import { select } from "../../widgets/controls.js";
import { byId, h } from "../../widgets/dom.js";
import { paceControls } from "../../widgets/pace-controls.js";
import { askQuestion } from "../../widgets/question.js";
import { retryButton } from "../../widgets/status.js";

// A move that takes longer than this is shown to be awaited.
const SLOW_MOVE = 1000;

/** @param {import("./screen.js").Play} play */
export function openAutoplay({ session, slot, status, signal: showing }) {
  if (showing.aborted || slot.querySelector("#autoplay")) return;
  const open = new AbortController();
  let level = "careful";
  /** The game that the player has agreed to hand over, though no move may have come yet. */
  let agreedFor = "";
  const pace = new Pace(playOne, () => {
    controls.update();
    status.say();
    // Its moves are too many to read out.
    announce(t("heard.score", { score: session.game.score }));
  });
  const controls = paceControls(pace);
  const levels = select((/** @type {string} */ chosen) => {
    level = chosen;
    if (!pace.running) return;
    // The level before may be in a long wait for the server.
    pace.stop();
    pace.start();
  });
  levels.ariaLabel = t("autoplay.level");
  levels.show(
    Object.keys(LEVELS).map((name) => [name, t(`level.${name}`)]),
    level,
  );

  /** @param {AbortSignal} signal */
  async function playOne(signal) {
    if (isStuck(session.game.board)) return false;
    const costsBest = session.helpCostsBest(session.id);
    const isPlayersOwn = costsBest || (session.game.played && !session.game.assisted);
    if (isPlayersOwn && agreedFor !== session.id) {
      const text = costsBest ? t("hint.cost") : "";
      const words = { title: t("handOver.ask"), text, yes: t("handOver") };
      if (!(await askQuestion(words, signal))) return false;
      agreedFor = session.id;
    }
    const timer = setTimeout(() => signal.aborted || status.busy(t("working")), SLOW_MOVE);
    const onWarming = () => {
      clearTimeout(timer);
      status.busy(t("server.warming"));
    };
    try {
      const move = await LEVELS[level](session.game, { signal, onWarming });
      if (signal.aborted) return false;
      if (status.element.hasChildNodes()) status.say();
      return Boolean(session.move(move, "autoplay"));
    } catch (error) {
      if (signal.aborted) return false;
      pace.stop();
      // The level stays as chosen, for when the server or the coach is back.
      status.complain(
        explain(error),
        retryButton(error, () => pace.start()),
      );
      return false;
    } finally {
      clearTimeout(timer);
    }
  }

  function close() {
    open.abort();
    pace.stop();
    status.say();
    bar.remove();
  }
  const closer = iconButton("close", t("autoplay.close"), () => {
    close();
    byId("menu").focus();
  });
  const bar = h(
    "div",
    { id: "autoplay", role: "group", "aria-label": t("menu.autoplay") },
    controls.toggle,
    levels,
    controls.speed,
    closer,
  );
  slot.prepend(bar);
  showing.addEventListener("abort", close, { signal: open.signal });
  session.listeners.add(
    ({ kind }) => ["autoplay", "background"].includes(kind) || pace.stop(),
    open.signal,
  );

  if (session.game.over) session.newGame();
  controls.toggle.focus();
  pace.start();
}

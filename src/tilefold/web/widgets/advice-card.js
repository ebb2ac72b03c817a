// The coach's advice on a position: why the best move is best, and each move's chance.

import { chanceText, hintText, moveName } from "../services/coach-text.js";
import { strongAdvice } from "../services/computer.js";
import { number, sentences, t } from "../services/messages.js";
import { hasServer } from "../services/site.js";
import { QUIET } from "./buttons.js";
import { h } from "./dom.js";
import { arrow } from "./icons.js";
import { askQuestion } from "./question.js";
import { Status } from "./status.js";

/** Whether the player will give up a best score for advice. @param {AbortSignal} signal */
export const agreesToHint = (signal) =>
  askQuestion({ title: t("hint.ask"), text: t("hint.cost"), yes: t("hint.show") }, signal);

/** Only a certainty reads as 100%. @param {number} chance @param {boolean} exact */
function finePercent(chance, exact) {
  const rounded = (exact ? Math.round : Math.floor)(chance * 1000) / 1000;
  const shown = chance < 1 ? Math.min(rounded, 0.999) : 1;
  return number(shown, { style: "percent", maximumFractionDigits: 1 });
}

/** @param {import("../services/computer.js").Endgame} endgame @param {string[]} ranked */
function endgameText({ tile, chances, exact }, ranked) {
  // A lower bound says little of a move that best play avoids.
  if (!exact) return t("exact.atLeast", { tile, chance: finePercent(chances[ranked[0]], false) });
  const each = ranked
    .filter((move) => move in chances)
    .map((move) => `${moveName(move)} ${finePercent(chances[move], true)}`);
  return t("exact.chances", { tile, chances: each.join(t("exact.between")) });
}

/**
 * @param {import("../services/coach.js").Seen} seen @param {import("../coach/hints.js").Advice} advice
 * @param {AbortSignal} signal aborted when the position has changed
 */
export function adviceCard({ board, rules }, advice, signal) {
  const { moves, goal, rough } = advice;
  const rows = moves.map(({ move, chance }) =>
    h(
      "li",
      { "--share": chance },
      arrow(move),
      h("span", { class: "name" }, moveName(move)),
      h("i", { class: "bar" }),
      h("span", {}, chanceText(chance)),
    ),
  );
  const status = new Status();
  async function lookDeeper() {
    const onWarming = () => status.busy(t("server.warming"));
    const strong = await strongAdvice({ board, rules }, { signal, onWarming });
    const ranked = strong.moves.map(({ move }) => move);
    const ours = strong.moves.find(({ move }) => move === moves[0].move);
    const agrees = strong.endgame
      ? ours?.value === strong.moves[0].value
      : ours === strong.moves[0];
    return sentences(
      agrees
        ? t("hint.agrees", { move: moveName(moves[0].move) })
        : t("hint.differs", { move: moveName(ranked[0]) }),
      strong.endgame ? endgameText(strong.endgame, ranked) : false,
    );
  }
  return h(
    "div",
    { id: "advice", class: "card coach", "data-move": moves[0].move },
    h("h2", {}, hintText(advice)),
    h("ol", { id: "hint-moves" }, ...rows),
    h(
      "div",
      { class: "caption" },
      h("p", { class: "note" }, t(rough ? "hint.roughScale" : "hint.scale", { goal })),
      hasServer && moves.length > 1 && status.button(t("hint.deeper"), lookDeeper, QUIET),
    ),
    status.element,
  );
}

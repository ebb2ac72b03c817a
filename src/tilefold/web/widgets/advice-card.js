// The coach's advice on a position: why the best move is best, and each move's chance.

import { chanceText, hintText, moveName } from "../services/coach-text.js";
import { strongMove } from "../services/computer.js";
import { t } from "../services/messages.js";
import { hasServer } from "../services/site.js";
import { QUIET } from "./buttons.js";
import { h } from "./dom.js";
import { arrow } from "./icons.js";
import { Status } from "./status.js";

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
    const move = await strongMove({ board, rules }, { signal, onWarming });
    return t(move === moves[0].move ? "hint.agrees" : "hint.differs", { move: moveName(move) });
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

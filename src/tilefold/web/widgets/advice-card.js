// Advice on a position: why the best move is best, and each move's chance where that is known.

import { t } from "../services/messages.js";
import { look } from "./appearance.js";
import { chanceText, hintText, moveName, solvedText } from "./coach-text.js";
import { h } from "./dom.js";
import { arrow } from "./icons.js";
import { askQuestion } from "./question.js";

/** @import {Advice} from "../services/advice.js" */

/** Whether the player will give up a best score for advice. @param {AbortSignal} signal */
export const agreesToHint = (signal) =>
  askQuestion({ title: t("hint.ask"), text: t("hint.cost"), yes: t("hint.show") }, signal);

/** What the numbers mean, or whose order it is. @param {Advice} advice */
function caption({ goal, moves, strong }) {
  if (strong?.refusal)
    return t(strong.refusal.key === "server.none" ? "hint.noServer" : "hint.noAnswer");
  if (strong?.endgame)
    return t(strong.endgame.exact ? "hint.exact" : "hint.atLeast", {
      tile: look.name(strong.endgame.tile),
    });
  if (strong) return t("hint.strong");
  return moves[0].chance === null ? t("hint.order") : t("hint.scale", { goal: look.name(goal) });
}

/** @param {Advice} advice */
export function adviceCard(advice) {
  const { moves, strong } = advice;
  const endgame = strong?.endgame;
  const rows = moves.map(({ move, chance: coached }) => {
    const chance = strong ? (endgame?.chances[move] ?? null) : coached;
    // "At least 0%" says nothing.
    const known = chance !== null && (chance > 0 || !endgame || endgame.exact);
    const text = known && (endgame ? solvedText(chance, endgame.exact) : chanceText(chance));
    return h(
      "li",
      { "--share": chance ?? 0 },
      arrow(move),
      h("span", { class: "name" }, moveName(move)),
      known && h("i", { class: "bar" }),
      (text || endgame) && h("span", { class: "chance" }, text || "–"),
    );
  });
  return h(
    "div",
    { id: "advice", class: "card coach", "data-move": moves[0].move },
    h("h2", {}, hintText(advice)),
    h("ol", { id: "hint-moves" }, ...rows),
    h("p", { class: "note" }, caption(advice)),
  );
}

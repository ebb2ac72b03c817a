// The ladder of rivals: who is beaten, who is open, and how the chosen one plays.

import { beatenLevels, highestOpen, LEVELS, rivalName, rivalStyle } from "../../services/ladder.js";
import { t } from "../../services/messages.js";
import { chips } from "../../widgets/controls.js";
import { h, setText } from "../../widgets/dom.js";
import { drawing, icon } from "../../widgets/icons.js";
import { note } from "../../widgets/layout.js";
import { TICK } from "../../widgets/tick.js";

/** @param {(level: number) => void} choose */
export function ladder(choose) {
  const [beaten, open] = [beatenLevels(), highestOpen()];
  const levels = chips(
    t("ladder"),
    LEVELS.map((level) => [
      level,
      String(level),
      level > open ? icon("lock") : beaten.includes(level) && drawing(TICK),
    ]),
    choose,
  );
  for (const [at, input] of levels.querySelectorAll("input").entries()) {
    const level = LEVELS[at];
    const state = level > open ? "closed" : beaten.includes(level) ? "beaten" : "open";
    input.disabled = level > open;
    input.ariaLabel = t(`ladder.${state}`, { level, name: rivalName(level) });
  }
  const [name, style] = [h("b"), note()];

  /** @param {number} level */
  function show(level) {
    levels.show(level);
    setText(name, rivalName(level));
    setText(style, rivalStyle(level));
  }
  const chosen = h("div", { role: "status" }, name, style);
  return Object.assign(h("div", { id: "ladder", class: "stack" }, levels, chosen), { show });
}

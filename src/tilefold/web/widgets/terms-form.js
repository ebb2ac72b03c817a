// The board, goal and clock of a race or a room.

import { shapeOf } from "../core/rules.js";
import { clockText, number, t } from "../services/messages.js";
import { CLOCKS, paceNeeded, raceRules } from "../services/race-terms.js";
import { chips } from "./controls.js";
import { h, setText } from "./dom.js";
import { note } from "./layout.js";
import { rulesForm } from "./rules-form.js";

/** @typedef {{rules: import("../core/rules.js").Rules, seconds: number}} Choice */

// Few people keep up more moves a second than this.
const BRISK = 2;

/** @param {(choice: Choice) => void} choose */
export function termsForm(choose) {
  /** @type {Choice} */
  let shown;
  const form = rulesForm((rules) => {
    const isSameBoard = shapeOf(rules) === shapeOf(shown.rules);
    choose({ rules: isSameBoard ? rules : raceRules(rules), seconds: shown.seconds });
  });
  const clocks = chips(
    t("versus.clock"),
    CLOCKS.map((time) => [time, clockText(time)]),
    (seconds) => choose({ rules: shown.rules, seconds }),
  );
  const warning = note();
  warning.setAttribute("role", "status");

  /** @param {Choice} choice @param {boolean} [hexagons] whether they are offered */
  function show(choice, hexagons) {
    shown = choice;
    const { rules, seconds } = choice;
    form.show(rules, hexagons);
    clocks.show(seconds);
    const pace = paceNeeded(rules, seconds);
    const values = { goal: rules.goal, pace: number(pace, { maximumFractionDigits: 1 }) };
    setText(warning, pace > BRISK ? t("versus.outOfReach", values) : "");
  }
  return Object.assign(h("div", { class: "stack terms" }, form, clocks, warning), { show });
}

// The board, goal and clock of a race or a room.

import { shapeOf } from "../core/rules.js";
import { clockText, t } from "../services/messages.js";
import { CLOCKS, highestGoal, raceRules } from "../services/race-terms.js";
import { chips } from "./controls.js";
import { h } from "./dom.js";
import { rulesForm } from "./rules-form.js";

/** @typedef {{rules: import("../core/rules.js").Rules, seconds: number}} Choice */

/** @param {(choice: Choice) => void} choose */
export function termsForm(choose) {
  /** @type {Choice} */
  let shown;
  /** A goal that the clock no longer allows is lowered. @param {Choice} choice */
  function chooseWithinClock({ rules, seconds }) {
    const goal =
      rules.goal === "endless" ? rules.goal : Math.min(rules.goal, highestGoal(rules, seconds));
    choose({ rules: { ...rules, goal }, seconds });
  }
  const form = rulesForm(
    (rules) => {
      const isSameBoard = shapeOf(rules) === shapeOf(shown.rules);
      chooseWithinClock({ rules: isSameBoard ? rules : raceRules(rules), seconds: shown.seconds });
    },
    { hidesSides: true },
  );
  const clocks = chips(
    t("versus.clock"),
    CLOCKS.map((time) => [time, clockText(time)]),
    (seconds) => chooseWithinClock({ rules: shown.rules, seconds }),
  );

  /** @param {Choice} choice @param {boolean} [hexagons] whether they are offered */
  function show(choice, hexagons) {
    shown = choice;
    const { rules, seconds } = choice;
    form.show(rules, hexagons, highestGoal(rules, seconds));
    clocks.show(seconds);
  }
  return Object.assign(h("div", { class: "stack terms" }, form, clocks), { show });
}

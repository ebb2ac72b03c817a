// A room's terms and results, in words.

import { clockText, t } from "../../services/messages.js";
import { sizeText } from "../../services/rules-text.js";

/** @param {import("../../widgets/terms-form.js").Choice} terms */
export const termsText = ({ rules: { size, goal, blocks }, seconds }) =>
  t(goal === "endless" ? "room.termsEndless" : "room.terms", {
    size: sizeText(size, blocks),
    goal,
    clock: clockText(seconds),
  });

/** The time to the winning tile, or else the score. @param {import("./room.js").Place} place */
export const resultText = ({ score, seconds }) =>
  seconds === null
    ? String(score)
    : `${clockText(Math.floor(seconds))}.${Math.floor(10 * seconds) % 10}`;

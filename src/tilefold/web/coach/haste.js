// Errors that were made in a hurry. Mirrors ai/review/haste.py.

import { isError } from "./grades.js";

const HASTE = 500;

/**
 * Their turns, counted from 1, the costliest first.
 * @param {import("./grades.js").Verdict[]} verdicts @param {import("../core/game.js").Turn[]} turns
 */
export const hastyErrors = (verdicts, turns) =>
  turns
    .flatMap(({ time }, index) => (time && time < HASTE && isError(verdicts[index]) ? index : []))
    .sort((a, b) => verdicts[b].loss - verdicts[a].loss)
    .map((index) => index + 1);

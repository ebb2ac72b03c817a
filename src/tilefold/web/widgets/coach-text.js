// The coach's findings, in words.

import { isolate, locale, number, percent, t } from "../services/messages.js";
import { look } from "./appearance.js";

/** A chance that is not certain is never rounded to certainty. @param {number} chance */
export function chanceText(chance) {
  if (chance > 0.99 && chance < 1) return isolate(`>${percent(0.99)}`);
  return chance > 0 && chance < 0.01 ? isolate(`<${percent(0.01)}`) : percent(chance);
}

/** A chance from a solved endgame: exact, or else a lower bound. @param {number} chance @param {boolean} exact */
export function solvedText(chance, exact) {
  const rounded = (exact ? Math.round : Math.floor)(chance * 1000) / 1000;
  const shown = chance < 1 ? Math.min(rounded, 0.999) : 1;
  const text = number(shown, { style: "percent", maximumFractionDigits: 1 });
  return exact || chance === 1 ? text : isolate(`≥${text}`);
}

/** @param {string} move */
export const moveName = (move) => t(`move.${move}`);

/** @param {string[]} moves @param {Intl.ListFormatType} type */
const moveList = (moves, type) => new Intl.ListFormat(locale, { type }).format(moves.map(moveName));

/** Why the best move is best, or only that it is. @param {import("../coach/hints.js").Advice} advice */
export function hintText({ moves, reason }) {
  const [{ move }] = moves;
  if (reason?.kind === "equal") {
    if (moves.length > 2 && reason.others.length === moves.length - 1) return t("hint.allEqual");
    return t("hint.equal", { moves: moveList([move, ...reason.others], "conjunction") });
  }
  /** @type {Record<string, string | number>} */
  const values = { move: moveName(move) };
  if (!reason) return t("hint.best", values);
  if ("tile" in reason) values.tile = look.name(reason.tile);
  if ("side" in reason) return t(`hint.${reason.kind}.${reason.side}`, values);
  if ("others" in reason) values.others = moveList(reason.others, "disjunction");
  if ("certain" in reason) values.danger = t(reason.certain ? "hint.fatal" : "hint.risky", values);
  return t(`hint.${reason.kind}`, values);
}

/** What was wrong with a move. @param {import("../coach/reasons.js").Reason} reason */
export function errorText({ kind, played, best, moves, side }) {
  const isRisk = kind === "stuck" || kind === "exposed";
  const inWords = isRisk ? chanceText : kind === "room" ? String : look.name;
  const values = { played: inWords(played), best: inWords(best), count: moves };
  if (kind === "unlock") return t(`reason.unlock.${side}`);
  if (kind === "stuck" && moves === 1) return t("reason.stuckAtOnce", values);
  return t(kind === "merge" && moves === 2 ? "reason.line-up" : `reason.${kind}`, values);
}

/** @param {import("../coach/praise.js").Praise} praise */
export function praiseText(praise) {
  if (praise.kind === "corner") return t("praise.corner", { share: chanceText(praise.share) });
  const turn = number(praise.turn);
  if (praise.kind === "goal") return t("praise.goal", { tile: look.name(praise.tile), turn });
  const [chance, other] = [praise.chance, praise.other].map(chanceText);
  return t("praise.save", {
    turn,
    move: moveName(praise.move),
    goal: look.name(praise.goal),
    chance,
    other,
  });
}

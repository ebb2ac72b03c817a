// The coach's findings, in words.

import { number, percent, t } from "./messages.js";

/** A chance that is not certain is never rounded to certainty. @param {number} chance */
export function chanceText(chance) {
  if (chance > 0.99 && chance < 1) return `>${percent(0.99)}`;
  return chance > 0 && chance < 0.01 ? `<${percent(0.01)}` : percent(chance);
}

/** @param {string} move */
export const moveName = (move) => t(`move.${move}`);

/** Why the best move is best, or only that it is. @param {import("../coach/hints.js").Advice} advice */
export function hintText({ moves: [best], reason }) {
  /** @type {Record<string, string | number>} */
  const values = { ...reason, move: moveName(best.move) };
  if (reason && "side" in reason) values.side = t(`side.${reason.side}`);
  if (reason?.kind === "safe") values.other = moveName(reason.other);
  if (reason?.kind === "line-up") values.half = reason.tile / 2;
  return t(`hint.${reason?.kind ?? "best"}`, values);
}

/** What was wrong with a move. @param {import("../coach/reasons.js").Reason} reason */
export function errorText({ kind, played, best, moves, side }) {
  const isRisk = kind === "stuck" || kind === "exposed";
  const values = {
    played: isRisk ? chanceText(played) : played,
    best: isRisk ? chanceText(best) : best,
    half: best / 2,
    moves,
    side: side ? t(`side.${side}`) : "",
  };
  if (kind === "stuck" && moves === 1) return t("reason.stuckAtOnce", values);
  return t(kind === "merge" && moves === 2 ? "reason.line-up" : `reason.${kind}`, values);
}

/** @param {import("../coach/praise.js").Praise} praise */
export function praiseText(praise) {
  if (praise.kind === "corner") return t("praise.corner", { share: chanceText(praise.share) });
  const turn = number(praise.turn);
  if (praise.kind === "goal") return t("praise.goal", { tile: praise.tile, turn });
  if (praise.kind === "streak") return t("praise.streak", { moves: number(praise.moves), turn });
  const [chance, other] = [praise.chance, praise.other].map(chanceText);
  return t("praise.save", { turn, move: moveName(praise.move), chance, other });
}

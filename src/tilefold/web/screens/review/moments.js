// The moves of a game that are worth a look, and what to say of each.

import { number, t } from "../../services/messages.js";
import { look } from "../../widgets/appearance.js";
import { chanceText, solvedText } from "../../widgets/coach-text.js";
import { h } from "../../widgets/dom.js";
import { card } from "../../widgets/layout.js";

/** @import {Verdict} from "../../coach/grades.js" */
/** @import {Review} from "../../coach/review.js" */

const STRETCHES = 50;
const LAST_ERRORS = 10;

/**
 * In order, counted from 1: the turning points, the last move, the last errors, and the worst error
 * of each stretch of the game. So a long game has no more than a short one, and keeps its end.
 * @param {Review} review
 */
export function momentsOf({ moves, turning_points }) {
  const errors = moves.flatMap(({ reason }, index) => (reason ? index + 1 : []));
  /** @type {Map<number, number>} */
  const worst = new Map();
  for (const turn of errors) {
    const stretch = errors.length > STRETCHES ? Math.ceil((STRETCHES * turn) / moves.length) : turn;
    const worstYet = worst.get(stretch);
    if (!worstYet || moves[turn - 1].share > moves[worstYet - 1].share) worst.set(stretch, turn);
  }
  const points = turning_points.map(({ turn }) => turn);
  const all = new Set([...points, ...worst.values(), ...errors.slice(-LAST_ERRORS), moves.length]);
  return [...all].sort((a, b) => a - b);
}

/** @param {Review} review @param {number} turn */
export function titleOf({ moves, turning_points, last_chance }, turn) {
  const { grade, goal } = moves[turn - 1];
  const point = turning_points.find((point) => point.turn === turn);
  const isLastWayOut = !point && turn === last_chance?.turn;
  const what = point?.decisive ? "missed" : isLastWayOut ? "lastChance" : grade;
  return t(`review.${what}`, { turn: number(turn), goal: look.name(goal) });
}

/** The tile, and its chance before and after the move; null unless both are known. @param {Verdict} verdict */
function chancesOf({ goal, before, after, endgame }) {
  if (endgame && endgame.after !== null) {
    const [from, to] = [endgame.before, endgame.after].map((it) => solvedText(it, endgame.exact));
    return { goal: look.name(endgame.tile), from, to };
  }
  if (before === null || after === null) return null;
  return { goal: look.name(goal), from: chanceText(before), to: chanceText(after) };
}

/** What a move did to the player's chance; "" where that is not known. @param {Verdict} verdict */
export function effectOf(verdict) {
  const chances = chancesOf(verdict);
  if (!chances) return "";
  const { reason, endgame, after } = verdict;
  if (endgame) return t(reason ? "review.solvedFell" : "review.solved", chances);
  if (after === 1) return t(reason ? "review.madeBadly" : "review.made", chances);
  if (!reason) return t("review.stood", chances);
  return t(chances.from === chances.to ? "review.fellSlightly" : "review.fell", chances);
}

/**
 * The turning points, with the end of the game as a footnote.
 * @param {Review} review @param {(turn: number) => void} choose
 */
export function momentList({ moves, turning_points, last_chance }, choose) {
  /** @type {Map<HTMLElement, number>} */
  const turns = new Map();
  /** @param {number} turn @param {string} kind @param {import("../../widgets/dom.js").Child[]} content */
  function link(turn, kind, ...content) {
    const element = h(
      "button",
      { type: "button", class: kind, onclick: () => choose(turn) },
      ...content,
    );
    turns.set(element, turn);
    return element;
  }
  const points = turning_points.map((point) => {
    const chances = chancesOf(point);
    const name = h("b", {}, t("review.move", { turn: number(point.turn) }));
    const cost =
      chances && chances.from !== chances.to
        ? t("review.change", chances)
        : t(`review.was.${point.grade}`);
    return h("li", {}, link(point.turn, "moment", name, h("span", {}, cost)));
  });
  const wayOut = turning_points.every(({ turn }) => turn !== last_chance?.turn) && last_chance;
  const last = wayOut ? wayOut.turn : moves.length;
  const footnote = t(wayOut ? "review.lastWayOut" : "review.lastMove", { turn: number(last) });
  const element = card(
    points.length > 0 && h("h2", {}, t("review.turningPoints")),
    h("ol", { id: "turning-points" }, ...points),
    turning_points.every(({ turn }) => turn !== last) && link(last, "quiet footnote", footnote),
  );
  return Object.assign(element, {
    /** @param {number} chosen */
    show(chosen) {
      for (const [button, turn] of turns) button.ariaCurrent = String(turn === chosen);
    },
  });
}

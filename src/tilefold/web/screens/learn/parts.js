// Small things that Learn's places share.

import { moveName } from "../../services/coach-text.js";
import { sentences, t } from "../../services/messages.js";
import { announce } from "../../widgets/announcer.js";
import { look } from "../../widgets/appearance.js";
import { layOut } from "../../widgets/board.js";
import { fill, h, svg } from "../../widgets/dom.js";
import { momentOf, playFeedback } from "../../widgets/feedback.js";
import { NumberBoard } from "./numbers.js";

/** @import {LiveBoard} from "../../widgets/board-box.js" */

export const HOME = "#/learn";

/** An icon that only Learn uses, and so is kept out of the first load. @param {string} path */
export const drawing = (path, kind = "") =>
  svg(
    "svg",
    { class: `icon ${kind}`, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: path }),
  );

export const tick = () => drawing("M6 12.5l4 4 8-9", "tick");

/** A row of dots, of which the first are filled. Words nearby must say the same. */
export function dots() {
  const element = h("span", { class: "dots", "aria-hidden": "true" });
  /** @param {number} filled @param {number} count */
  const show = (filled, count) =>
    fill(
      element,
      ...Array.from({ length: count }, (_, at) => h("i", { class: at < filled && "on" })),
    );
  return Object.assign(element, { show });
}

/**
 * Draws a line round a run of cells in one row, clear of their digits.
 * @param {LiveBoard} board @param {import("../../core/board.js").Shape} shape
 * @param {string} kind its class @param {number} first @param {number} [last]
 */
export function outline(board, shape, kind, first, last = first) {
  const { width, height, corners } = layOut(shape);
  const [x, y] = corners[first];
  const place = {
    "--left": x / width,
    "--top": y / height,
    "--wide": (corners[last][0] + 1 - x) / width,
    "--high": 1 / height,
  };
  return board.frame.appendChild(h("i", { class: `outline ${kind}`, ...place }));
}

/** Shows, sounds and tells a move. @param {LiveBoard} board @param {import("../../core/game.js").Step} step */
export function playStep(board, step) {
  board.view.play(step);
  playFeedback(...momentOf(step));
  const { row, column } = step.board.shape.places[step.cell];
  const name = board instanceof NumberBoard ? String : look.name;
  const tiles = step.merged.map((cell) => name(step.board.cells[cell])).join(", ");
  announce(
    sentences(
      t("heard.move", { move: moveName(step.move) }),
      tiles && t("heard.merged", { tiles }),
      t("heard.tile", { tile: name(step.value), row: row + 1, column: column + 1 }),
    ),
  );
}

/** @param {LiveBoard} board @param {string} move which slides nothing */
export function refuseMove(board, move) {
  board.view.nudge(move);
  playFeedback("blocked");
  announce(t("heard.blocked"));
}

/**
 * @param {() => void} show called now, when another tab has written, and on coming back to this
 *   one, by when it may be another day
 * @param {AbortSignal} signal
 */
export function followProgress(show, signal) {
  addEventListener("storage", ({ key }) => (!key || key.includes("progress:")) && show(), {
    signal,
  });
  document.addEventListener("visibilitychange", show, { signal });
  show();
}

/**
 * Like `fill`, but a child that has not changed stays, so that a tap on it is not lost.
 * @param {Element} list @param {(HTMLElement | false | null)[]} children
 */
export function refill(list, ...children) {
  const wanted = /** @type {HTMLElement[]} */ (children.filter(Boolean));
  for (const extra of [...list.children].slice(wanted.length)) extra.remove();
  for (const [at, child] of wanted.entries()) {
    const old = list.children[at];
    if (old?.isEqualNode(child)) continue;
    const hadFocus = old?.contains(document.activeElement);
    if (old) old.replaceWith(child);
    else list.append(child);
    if (hadFocus) (child.querySelector("a") ?? child).focus({ preventScroll: true });
  }
}

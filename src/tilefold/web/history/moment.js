// One error from a review: what was played, what was better and why, and a second try.

import { arrow, button, h, number, percent } from "../ui/controls.js";
import { closeDialogs, Dialog } from "../ui/dialog.js";
import { directionButtons } from "../ui/direction-buttons.js";
import { listenToKeys, listenToSwipes } from "../ui/input.js";
import { sentences, t } from "../ui/messages.js";
import { LiveBoard, Preview } from "../ui/preview.js";

/** @import {Game} from "../core/game.js" */
/** @import {PlayScreen} from "../ui/play-screen.js" */
/**
 * @typedef {object} Verdict
 * @property {string} move
 * @property {string} best
 * @property {string} grade
 * @property {number} outlook
 * @property {number} loss
 * @property {number} share
 * @property {string[]} sound
 * @property {{kind: string, played: number, best: number, moves: number} | null} reason
 */

/** @param {Verdict} verdict */
function reasonText({ reason, share }) {
  const cost = t("reason.points", { share: percent(share) });
  if (!reason || reason.kind === "points") return cost;
  const { kind, played, best, moves } = reason;
  const odds = {
    played: percent(played),
    best: best ? percent(best) : t("reason.none"),
    count: moves,
  };
  const key = kind === "stuck" && moves === 1 ? "stuckAtOnce" : kind;
  return sentences(t(`reason.${key}`, kind === "stuck" ? odds : { played, best }), cost);
}

/** @param {string} key @param {string} move */
const moveLine = (key, move) =>
  h("p", { class: "move" }, arrow(move), t(key, { move: t(`move.${move}`) }));

/** @param {PlayScreen} screen @param {Game} game @param {number} index @param {Verdict} verdict */
export function momentCard(screen, game, index, verdict) {
  game.seek(index);
  return h(
    "article",
    { class: "moment" },
    new Preview(screen.look, game.board).element,
    h(
      "div",
      {},
      h(
        "h4",
        { class: verdict.grade },
        t("review.turn", { turn: number(index + 1), grade: t(`grade.${verdict.grade}`) }),
      ),
      moveLine("review.played", verdict.move),
      moveLine("review.better", verdict.best),
      button(t("review.try"), () => tryIt(screen, game.copy(index), verdict)),
    ),
    h("p", {}, reasonText(verdict)),
  );
}

/** @param {PlayScreen} screen @param {Game} game at the position @param {Verdict} verdict */
function tryIt(screen, game, verdict) {
  const dialog = new Dialog(t("review.try"), "viewer");
  const board = new LiveBoard(screen.style, game.board);
  const { shape } = game.board;
  const start = game.played;

  function reset() {
    game.seek(start);
    board.show(game.board);
    dialog.say(t("try.ask"));
  }

  /** @param {string} move */
  function attempt(move) {
    if (game.played > start) return reset();
    const step = game.move(move);
    if (!step) return dialog.say(t("heard.blocked"));
    board.view.play(step);
    if (move === verdict.best) dialog.say(t("try.found"));
    else if (verdict.sound.includes(move)) dialog.say(t("try.sound"));
    else dialog.complain(t(move === verdict.move ? "try.same" : "try.other"));
  }

  function playOn() {
    closeDialogs();
    screen.session.branch(game);
  }

  const player = { shape: () => shape, move: attempt, undo: reset };
  listenToKeys(player, { within: dialog.element, signal: dialog.signal });
  listenToSwipes(board.element, player, dialog.signal);
  board.element.classList.add("swipeable");
  dialog.body.append(
    board.element,
    h("div", { class: "pad" }, ...directionButtons(shape, attempt)),
  );
  dialog.footer.append(
    button(t("try.again"), reset),
    button(t("replay.playOn"), playOn, "primary"),
  );
  reset();
}

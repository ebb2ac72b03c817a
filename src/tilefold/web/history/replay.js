// Watching a game again.

import { button, h, iconButton, number, redraw } from "../ui/controls.js";
import { closeDialogs, Dialog } from "../ui/dialog.js";
import { t } from "../ui/messages.js";
import { Pace } from "../ui/pace.js";
import { LiveBoard } from "../ui/preview.js";
import { rulesText } from "../ui/rules-text.js";
import { openReview } from "./review.js";
import { openShare } from "./share.js";

/** @import {Game} from "../core/game.js" */
/** @import {PlayScreen} from "../ui/play-screen.js" */

/** @param {PlayScreen} screen @param {Game} original @param {{keep?: () => Promise<void>, address?: string}} [options] */
export function openReplay(screen, original, { keep, address } = {}) {
  const game = original.copy();
  const total = game.played;
  const dialog = new Dialog(`${t("replay")} · ${rulesText(game.rules)}`, "viewer", address);
  const board = new LiveBoard(screen.style);
  const place = h("p", { class: "place" });
  const scrubber = h("input", { type: "range", max: total, "aria-label": t("replay.turn") });
  const playing = h("span");

  function showPlace() {
    const values = { turn: number(game.played), total: number(total), score: number(game.score) };
    place.textContent = t("replay.place", values);
    scrubber.value = String(game.played);
    scrubber.ariaValueText = place.textContent;
  }

  /** @param {number} played */
  function seek(played) {
    game.seek(played);
    board.show(game.board);
    showPlace();
  }

  /** @param {"undo" | "redo"} way */
  function step(way) {
    const taken = game[way]();
    if (taken && way === "undo") board.view.rewind(taken);
    else if (taken) board.view.play(taken);
    showPlace();
    return game.played < total;
  }

  const pace = new Pace(
    () => step("redo"),
    () => {
      if (pace.running && game.played === total) seek(0);
      redraw(playing, pace.toggleButton());
    },
  );
  /** @param {() => unknown} action */
  const paused = (action) => () => {
    pace.stop();
    return action();
  };
  scrubber.oninput = paused(() => seek(scrubber.valueAsNumber));
  const back = paused(() => step("undo"));
  const forward = paused(() => step("redo"));
  dialog.element.addEventListener("keydown", ({ key, target }) => {
    if (/** @type {Element} */ (target).matches("input, select")) return;
    if (key === "ArrowLeft") back();
    if (key === "ArrowRight") forward();
  });
  dialog.signal.addEventListener("abort", () => pace.stop());

  playing.append(pace.toggleButton());
  const transport = h(
    "div",
    { class: "transport with-button" },
    iconButton("back", t("replay.back"), back),
    playing,
    iconButton("forward", t("replay.forward"), forward),
    pace.speedSelect(),
  );
  dialog.body.append(board.element, h("div", { class: "stack" }, place, scrubber, transport));
  const playOn = () => {
    closeDialogs();
    screen.session.branch(game);
  };
  const keepIt = () => dialog.attempt(() => keep?.().then(() => dialog.say(t("games.imported"))));
  dialog.footer.append(
    keep
      ? button(t("replay.keep"), keepIt)
      : button(
          t("share"),
          paused(() => openShare(original, game.board)),
        ),
    total
      ? button(
          t("review"),
          paused(() => openReview(screen, original)),
        )
      : "",
    button(t("replay.playOn"), playOn, "primary"),
  );
  seek(total);
}

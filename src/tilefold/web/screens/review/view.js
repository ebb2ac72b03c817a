// Draws a review: the chosen move on the board, the game's chart, and what the coach found.

import { topTile } from "../../core/board.js";
import { explain, number, sentences, t } from "../../services/messages.js";
import { addressOf, currentAddress, redirect, rememberAddress } from "../../services/navigation.js";
import { look } from "../../widgets/appearance.js";
import { LiveBoard } from "../../widgets/board-box.js";
import { button, buttonRow } from "../../widgets/buttons.js";
import { h, setEnabled, setText } from "../../widgets/dom.js";
import { boardAndPanel, card, column, heading, headingWithLead } from "../../widgets/layout.js";
import { retryButton } from "../../widgets/status.js";
import { gameChart } from "./chart.js";
import { effectOf, momentList, titleOf } from "./moments.js";
import { secondTry } from "./second-try.js";
import { figuresCard, findingsCard } from "./summary.js";

/** @import {GameReview} from "./game-review.js" */

/** What shows while the game is being reviewed. */
export function progressView() {
  const progress = h("progress", { "aria-label": t("review.working") });
  const stage = h("p", { class: "note", role: "status" }, t("review.working"));
  return {
    element: column("reviewing", heading(t("review"), "#/games"), stage, progress),
    onWarming: () => setText(stage, t("server.warming")),
    /** @param {number} share */
    onProgress(share) {
      setText(stage, t("review.working"));
      progress.value = share;
    },
  };
}

/** Says which moves the strong player should have judged, and why it did not. @param {GameReview} model */
function ungradedNotice({ review, refusal }) {
  if (!refusal) return null;
  const turn = number(1 + review.moves.findIndex(({ grade }) => grade === "ungraded"));
  const text = sentences(t("review.ungradedFrom", { turn }), explain(refusal));
  const again = retryButton(refusal, () => redirect(currentAddress()));
  return h("div", { class: "status caution" }, h("span", {}, text), again);
}

/** The heading and the line under it. @param {GameReview} model */
function headingText({ review, refusal, turn, chosen }) {
  if (chosen) {
    const { score, board } = chosen.position;
    const values = { score: number(score), tile: look.name(topTile(board)) };
    return [titleOf(review, turn), effectOf(chosen.verdict) || t("review.standing", values)];
  }
  const hasErrors = review.moves.some(({ reason }) => reason);
  const title = refusal ? "review" : hasErrors ? "review.noTurningPoint" : "review.flawless";
  return [t(title), t("games.moves", { count: number(review.moves.length) })];
}

/** @param {GameReview} model @param {import("../../services/session.js").Session} session @param {AbortSignal} signal */
export function reviewView(model, session, signal) {
  const { reference, game, review } = model;
  const choose = (/** @type {number | undefined} */ turn) => model.choose(turn);
  const board = new LiveBoard(signal);
  const header = headingWithLead("", "#/games");
  const attempt = secondTry(model, board, session, signal);
  const chart = gameChart(game, review, model.moments, choose);
  const list = momentList(review, choose);
  const previous = button(t("review.previous"), () => choose(model.previousMoment), {
    icon: "back",
  });
  const next = button(t("review.next"), () => choose(model.nextMoment), {
    icon: "forward",
    class: "onward",
  });

  function show() {
    const [title, lead] = headingText(model);
    setText(header.h1, title);
    setText(header.lead, lead);
    chart.show(model.turn);
    list.show(model.turn);
    attempt.show();
    setEnabled(previous, model.previousMoment);
    setEnabled(next, model.nextMoment);
  }

  model.listeners.add(() => {
    rememberAddress(addressOf(`/games/${reference}/review`, { move: model.turn }));
    show();
    header.scrollIntoView({ block: "nearest" });
  }, signal);
  show();
  return boardAndPanel(
    "review",
    header,
    board.element,
    ungradedNotice(model),
    attempt,
    card(chart, buttonRow(previous, next)),
    list,
    figuresCard(model),
    findingsCard(model, signal),
  );
}

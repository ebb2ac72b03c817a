// The coach's review of a game. It leads with the moment that mattered most.

import { topTile } from "../../core/board.js";
import { Refusal } from "../../core/refusal.js";
import { standingMoves } from "../../core/standing-moves.js";
import { gameAt, isInMyGames } from "../../services/game-reference.js";
import { markReviewed, reviewCostsBest } from "../../services/help.js";
import { explain, number, sentences, t } from "../../services/messages.js";
import { keepReview } from "../../services/mistakes.js";
import {
  addressOf,
  currentAddress,
  goBack,
  redirect,
  rememberAddress,
} from "../../services/navigation.js";
import { reviewFor } from "../../services/review.js";
import { findGame } from "../../services/storage/archive.js";
import { LiveBoard } from "../../widgets/board-box.js";
import { button, buttonRow } from "../../widgets/buttons.js";
import { h, setEnabled, setShown, setText } from "../../widgets/dom.js";
import { boardAndPanel, card, column, heading, headingWithLead } from "../../widgets/layout.js";
import { askQuestion } from "../../widgets/question.js";
import { retryButton } from "../../widgets/status.js";
import { gameChart } from "./chart.js";
import { effectOf, momentList, momentsOf, titleOf } from "./moments.js";
import { secondTry } from "./second-try.js";
import { figuresCard, findingsCard } from "./summary.js";

/** @import {Review} from "../../coach/review.js" */
/** @import {Game} from "../../core/game.js" */
/** @import {Session} from "../../services/session.js" */

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { session, parts: [reference], query }, signal) {
  const game = (await gameAt(reference)).copy();
  if (!game.position.moves) throw new Refusal("review.nothing");
  const costsBest = reviewCostsBest(session, reference);
  const words = { title: t("review.ask"), text: t("review.cost"), yes: t("review") };
  if (costsBest && !(await askQuestion(words, signal))) return signal.aborted || goBack("#/");
  const saved = isInMyGames(reference) ? await findGame(reference) : null;
  if (signal.aborted) return;

  const { review, refusal } = await reviewWithProgress(root, game, signal);
  if (saved) await markReviewed(session, reference);
  if (saved) await keepReview(reference, game.rules, review);
  if (signal.aborted) return;
  const subject = { session, reference, game, review, refusal };
  root.append(reviewView(subject, Number(query.get("move")), signal));
}

/** @param {HTMLElement} root @param {Game} game @param {AbortSignal} signal */
function reviewWithProgress(root, game, signal) {
  const progress = h("progress", { "aria-label": t("review.working") });
  const stage = h("p", { class: "note", role: "status" }, t("review.working"));
  const waiting = column("reviewing", heading(t("review"), "#/games"), stage, progress);
  root.append(waiting);
  return reviewFor(game, {
    signal,
    onWarming: () => setText(stage, t("server.warming")),
    onProgress(share) {
      setText(stage, t("review.working"));
      progress.value = share;
    },
  }).finally(() => waiting.remove());
}

/** Says which moves the strong player should have judged, and why it did not.
 * @param {Review} review @param {Refusal} refusal */
function ungradedNotice({ moves }, refusal) {
  const turn = number(1 + moves.findIndex(({ grade }) => grade === "ungraded"));
  const text = sentences(t("review.ungradedFrom", { turn }), explain(refusal));
  const again = retryButton(refusal, () => redirect(currentAddress()));
  return h("div", { class: "status caution" }, h("span", {}, text), again);
}

/**
 * @param {{session: Session, reference: string, game: Game, review: Review, refusal?: Refusal}} subject
 * @param {number} asked the move to begin with @param {AbortSignal} signal
 */
function reviewView(subject, asked, signal) {
  const { session, reference, game, review, refusal } = subject;
  const moments = momentsOf(review);
  const slides = standingMoves(game);
  const state = { turn: 0 };
  const board = new LiveBoard(signal);
  const header = headingWithLead("", "#/games");
  const attempt = secondTry(board, session, game, signal);
  const chart = gameChart(game, review, moments, choose);
  const list = momentList(review, choose);
  const earlier = () => moments.filter((turn) => turn < state.turn).at(-1);
  const later = () => moments.find((turn) => turn > state.turn);
  const previous = button(t("review.previous"), () => choose(earlier()), { icon: "back" });
  const next = button(t("review.next"), () => choose(later()), {
    icon: "forward",
    class: "onward",
  });

  /** @param {number} turn 0 for the game as a whole */
  function show(turn) {
    state.turn = turn;
    const verdict = review.moves[turn - 1];
    chart.show(turn);
    list.show(turn);
    setShown(attempt, verdict);
    setEnabled(previous, earlier());
    setEnabled(next, later());
    if (!verdict) {
      const hasErrors = review.moves.some(({ reason }) => reason);
      const title = refusal ? "review" : hasErrors ? "review.noTurningPoint" : "review.flawless";
      setText(header.h1, t(title));
      setText(header.lead, t("games.moves", { count: number(review.moves.length) }));
      return board.show(game.board);
    }
    const position = game.copy(slides[turn - 1].index);
    const standing = { score: number(position.score), tile: topTile(position.board) };
    setText(header.h1, titleOf(review, turn));
    setText(header.lead, effectOf(verdict) || t("review.standing", standing));
    attempt.show(position, verdict);
  }

  /** @param {number | undefined} turn */
  function choose(turn) {
    if (!turn) return;
    rememberAddress(addressOf(`/games/${reference}/review`, { move: turn }));
    show(turn);
    header.scrollIntoView({ block: "nearest" });
  }

  const element = boardAndPanel(
    "review",
    header,
    board.element,
    refusal && ungradedNotice(review, refusal),
    attempt,
    card(chart, buttonRow(previous, next)),
    figuresCard(subject),
    list,
    findingsCard(subject, signal),
  );
  // A turning point from before the ungraded moves is not where such a game turned.
  const first = refusal ? undefined : review.turning_points[0];
  show(review.moves[asked - 1] ? asked : (first?.turn ?? 0));
  return element;
}

// The coach's review of a game. It leads with the moment that mattered most.

import { Refusal } from "../../core/refusal.js";
import { askReview } from "../../services/coach.js";
import { chanceText } from "../../services/coach-text.js";
import { gameAt, isInMyGames } from "../../services/game-reference.js";
import { number, t } from "../../services/messages.js";
import { keepReview, keyMoments } from "../../services/mistakes.js";
import { addressOf, goBack, rememberAddress } from "../../services/navigation.js";
import { findGame } from "../../services/storage/archive.js";
import { LiveBoard } from "../../widgets/board-box.js";
import { button, buttonRow } from "../../widgets/buttons.js";
import { h, setEnabled, setShown, setText } from "../../widgets/dom.js";
import {
  boardAndPanel,
  card,
  column,
  heading,
  headingWithLead,
  note,
} from "../../widgets/layout.js";
import { askQuestion } from "../../widgets/question.js";
import { chanceChart } from "./chart.js";
import { secondTry } from "./second-try.js";
import { summaryCards } from "./summary.js";

/** @import {Review} from "../../coach/review.js" */
/** @import {Game} from "../../core/game.js" */
/** @import {Session} from "../../services/session.js" */

const MOST_ERRORS = 60;

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { session, parts: [reference], query }, signal) {
  const game = (await gameAt(reference)).copy();
  if (!game.played) throw new Refusal("review.nothing");
  const costsBest = session.reviewCostsBest(reference);
  const words = { title: t("review.ask"), text: t("review.cost"), yes: t("review") };
  if (costsBest && !(await askQuestion(words, signal))) return signal.aborted || goBack("#/");
  const saved = isInMyGames(reference) ? await findGame(reference) : null;
  if (signal.aborted) return;

  const progress = h("progress", { "aria-label": t("review.working") });
  const waiting = root.appendChild(
    column("reviewing", heading(t("review"), "#/games"), note(t("review.working")), progress),
  );
  const review = await askReview(game, signal, (share) => {
    progress.value = share;
  }).finally(() => waiting.remove());
  if (saved) await session.markReviewed(reference);
  // An imported game, or one behind a link, may be anyone's.
  if (saved && saved.notes.origin !== "import") keepReview(reference, game.rules, review);
  root.append(reviewView({ session, reference, game, review }, Number(query.get("move")), signal));
}

/** The moves worth a look, counted from 1: the turning points, and then the other errors. @param {Review} review */
function momentsOf(review) {
  const { moves } = review;
  const first = keyMoments(review).map(({ turn }) => turn);
  const fall = (/** @type {number} */ turn) => moves[turn - 1].before - moves[turn - 1].after;
  const others = moves.flatMap(({ reason }, index) =>
    reason && !first.includes(index + 1) ? index + 1 : [],
  );
  return [...first, ...others.sort((a, b) => fall(b) - fall(a))].slice(0, MOST_ERRORS);
}

/**
 * @param {{session: Session, reference: string, game: Game, review: Review}} subject
 * @param {number} asked the move to begin with @param {AbortSignal} signal
 */
function reviewView(subject, asked, signal) {
  const { session, reference, game, review } = subject;
  const moments = momentsOf(review);
  const main = keyMoments(review);
  const state = { turn: 0 };
  const board = new LiveBoard(signal);
  const header = headingWithLead("", "#/games");
  const attempt = secondTry(board, session, signal);
  const chart = chanceChart(review, moments, main.length, choose);
  const step = (/** @type {number} */ by) => () => {
    const turn = moments[moments.indexOf(state.turn) + by];
    if (turn) choose(turn);
  };
  const previous = button(t("review.previous"), step(-1), { icon: "back" });
  const next = button(t("review.next"), step(1), { icon: "forward", class: "onward" });
  const steps = buttonRow(previous, next);
  const points = main.map(({ turn, before, after }) =>
    h(
      "button",
      { type: "button", class: "moment", onclick: () => choose(turn) },
      h("b", {}, t("review.move", { turn: number(turn) })),
      h("span", {}, `${chanceText(before)} → ${chanceText(after)}`),
    ),
  );
  const listed = points.filter((_, at) => review.turning_points.includes(main[at]));
  const lastWayOut = points.find((point) => !listed.includes(point));

  /** @param {number} turn 0 for the game as a whole */
  function show(turn) {
    state.turn = turn;
    const verdict = review.moves[turn - 1];
    chart.show(turn);
    setShown(attempt, verdict);
    setShown(steps, moments.length > (turn ? 1 : 0));
    setEnabled(previous, moments.indexOf(turn) > 0);
    setEnabled(next, moments.indexOf(turn) < moments.length - 1);
    for (const [at, point] of points.entries()) point.ariaCurrent = String(main[at].turn === turn);
    if (!verdict) {
      setText(header.h1, t(moments.length ? "review.noTurningPoint" : "review.flawless"));
      setText(header.lead, t("games.moves", { count: game.played }));
      return board.show(game.board);
    }
    const { goal, before, after, grade } = verdict;
    const decisive = main.some((point) => point.turn === turn && point.decisive);
    const slip = turn === review.last_chance?.turn ? "lastChance" : grade;
    const what = !decisive ? slip : goal === game.rules.goal ? "lost" : "missed";
    setText(header.h1, t(`review.${what}`, { turn: number(turn), goal }));
    const [from, to] = [before, after].map(chanceText);
    setText(
      header.lead,
      t(from === to ? "review.fellSlightly" : "review.fell", { goal, from, to }),
    );
    attempt.show(game.copy(turn - 1), verdict);
  }

  /** @param {number} turn */
  function choose(turn) {
    rememberAddress(addressOf(`/games/${reference}/review`, { move: turn }));
    show(turn);
    header.scrollIntoView({ block: "nearest" });
  }

  const element = boardAndPanel(
    "review",
    header,
    board.element,
    attempt,
    card(chart, steps),
    points.length > 0 &&
      card(
        listed.length > 0 && h("h2", {}, t("review.turningPoints")),
        h("ol", { id: "turning-points" }, ...listed.map((point) => h("li", {}, point))),
        lastWayOut && h("h2", {}, t("review.lastWayOut")),
        lastWayOut,
      ),
    ...summaryCards(subject, signal),
  );
  show(moments.includes(asked) ? asked : (main[0]?.turn ?? 0));
  return element;
}

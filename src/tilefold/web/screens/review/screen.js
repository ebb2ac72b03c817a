// The coach's review of a game. It leads with the moment that mattered most.

import { Refusal } from "../../core/refusal.js";
import { gameAt, isInMyGames } from "../../services/game-reference.js";
import { markReviewed, reviewCostsBest } from "../../services/help.js";
import { t } from "../../services/messages.js";
import { keepReview } from "../../services/mistakes.js";
import { goBack } from "../../services/navigation.js";
import { reviewFor } from "../../services/review.js";
import { findGame } from "../../services/storage/archive.js";
import { askQuestion } from "../../widgets/question.js";
import { GameReview } from "./game-review.js";
import { progressView, reviewView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { session, parts: [reference], query }, signal) {
  const game = (await gameAt(reference)).copy();
  if (!game.position.moves) throw new Refusal("review.nothing");
  const costsBest = reviewCostsBest(session, reference);
  const words = { title: t("review.ask"), text: t("review.cost"), yes: t("review") };
  if (costsBest && !(await askQuestion(words, signal))) return signal.aborted || goBack("#/");
  const saved = isInMyGames(reference) ? await findGame(reference) : null;
  if (signal.aborted) return;

  const { element, ...progress } = progressView();
  root.append(element);
  const result = await reviewFor(game, { signal, ...progress }).finally(() => element.remove());
  if (saved) await markReviewed(session, reference);
  if (saved) await keepReview(reference, game.rules, result.review);
  if (signal.aborted) return;
  const model = new GameReview(reference, game, result, Number(query.get("move")));
  root.append(reviewView(model, session, signal));
}

// The card for a game that has been won or lost. It lies beside the board, never on it.

import { topTile } from "../../core/board.js";
import { timeOf } from "../../core/game.js";
import { loadPart } from "../../services/loading.js";
import { clockText, sentences, t } from "../../services/messages.js";
import { go } from "../../services/navigation.js";
import { changeSettings, settings } from "../../services/storage/settings.js";
import { look } from "../../widgets/appearance.js";
import { button, buttonRow, PRIMARY, QUIET } from "../../widgets/buttons.js";
import { fill, h, setShown, setText } from "../../widgets/dom.js";

/** @param {import("../../services/session.js").Session} session @param {() => void} takeBack */
export function outcomeCard(session, takeBack) {
  const title = h("h2", { id: "outcome-title" });
  const detail = h("p", { id: "outcome-detail", class: "note" });
  const fastest = h("p", { id: "fastest", class: "note" });
  const keepPlaying = button(t("keepPlaying"), () => session.keepPlaying(), {
    id: "keep-playing",
    ...PRIMARY,
  });
  const tryAgain = button(t("tryAgain"), () => session.newGame(), { id: "try-again" });
  const undo = button(t("undo"), takeBack, { id: "undo-last", icon: "undo", ...QUIET });
  const review = button(t("review"), () => go(`#/games/${session.id}/review`), { id: "review" });
  const share = button(t("share"), () => go(`#/games/${session.id}/share`));
  const lesson = h(
    "a",
    { id: "lesson-offer", href: "#/learn/lessons/merge", hidden: "" },
    t("lessonOffer"),
  );
  const coachOffer = button(t("coach.offer"), tryAgainCoached, { id: "coach-offer", ...QUIET });
  const history = h("div", { id: "rescue-history", hidden: "" });
  const top = h("div", { class: "title" }, title, undo);
  const actions = buttonRow(keepPlaying, review, share);
  const element = h(
    "section",
    {
      id: "outcome",
      class: "card",
      "aria-labelledby": title.id,
      "aria-describedby": detail.id,
      hidden: "",
    },
    top,
    detail,
    fastest,
    history,
    coachOffer,
    lesson,
    actions,
  );

  let shownFor = "";
  function update() {
    const { game, justWon, canUndo, hasNewBest, notes } = session;
    const { over, played } = game;
    if (!justWon && !over) return setShown(element, false);
    const tile = topTile(game.board);
    const count = game.position.moves;
    const values = { tile: look.name(tile), count };
    const time = clockText(timeOf(game.turns.slice(0, played)) / 1000);
    const reached = notes.coaching
      ? t("reachedWith", { ...values, count: notes.rescues ?? 0 })
      : (look.closing?.(tile) ?? t(played ? "reachedIn" : "hint.stuck", values));
    setText(title, t(justWon ? "win" : "over"));
    setText(
      detail,
      sentences(
        justWon && over && t("overToo"),
        reached,
        game.timed && (justWon || settings.clock) && t("timeTaken", { time }),
        hasNewBest && t(notes.coaching ? "coached.best.beaten" : "best.beaten"),
      ),
    );
    element.classList.toggle("won", justWon);
    setShown(keepPlaying, !over);
    setShown(undo, over && canUndo);
    setShown(review, count);
    // After a win the game goes on, so starting again is the lesser choice.
    const place = over ? actions : top;
    if (tryAgain.parentNode !== place) place.insertBefore(tryAgain, over ? review : null);
    tryAgain.className = over ? "primary" : "quiet";
    const isOwnLoss = played > 0 && !game.won && !game.assisted;
    const isFirstLoss = isOwnLoss && (settings.offeredCoachAfter || notes.id) === notes.id;
    setShown(coachOffer, isFirstLoss && !settings.coach);
    if (!element.hidden && shownFor === notes.id) return;
    shownFor = notes.id;
    setShown(element, true);
    setShown(history, false);
    setText(fastest, "");
    setShown(lesson, false);
    (over ? tryAgain : keepPlaying).focus({ preventScroll: true });
    // If it cannot be loaded now, it is offered after another game.
    if (isOwnLoss && !settings.offeredLesson) offerLesson().catch(() => {});
    if (isFirstLoss) changeSettings({ offeredCoachAfter: notes.id });
    // If these cannot be loaded, the card goes without them.
    if (justWon && !session.noBest && !notes.coaching) showFastest().catch(() => {});
    if (notes.coaching) showHistory().catch(() => {});
  }

  function tryAgainCoached() {
    changeSettings({ coach: true });
    session.newGame();
  }

  async function showFastest() {
    const { id, game } = session;
    const text = await (await loadPart(import("./beaten-time.js"))).beatenTime(id, game);
    if (session.id === id && session.justWon) setText(fastest, text);
  }

  async function showHistory() {
    const { rescueHistory } = await loadPart(import("./rescue-history.js"));
    const { id } = session;
    const parts = await rescueHistory(session);
    if (session.id !== id) return;
    fill(history, ...parts);
    setShown(history, parts.length);
  }

  async function offerLesson() {
    const { isLessonDone } = await import("../../services/storage/progress.js");
    if (element.hidden || !element.isConnected) return;
    changeSettings({ offeredLesson: true });
    setShown(lesson, !isLessonDone("merge"));
  }
  return Object.assign(element, { update });
}

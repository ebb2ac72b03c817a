// The first screen: it shows the session, and tells screen readers what each move did.

import { topTile } from "../core/board.js";
import { autoGoal } from "../core/rules.js";
import { followSettings, settings } from "../storage/settings.js";
import { BoardView, layOut, NUMBERS } from "./board-view.js";
import {
  announce,
  byId,
  catalogues,
  language,
  notify,
  sentences,
  switchLanguage,
  t,
} from "./messages.js";

/** @import {Step} from "../core/game.js" */
/** @import {Change, Session} from "../session.js" */

/** @type {Record<string, number>} */
export const SLIDE_TIMES = { slow: 220, normal: 110, fast: 60, off: 0 };
const RUSH = 25;
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const touchOnly = matchMedia("(hover: none)");

/** Leaves unchanged text alone, which saves a layout. @param {string} id @param {unknown} text */
function setText(id, text) {
  const element = byId(id);
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/** @param {string} id @param {boolean} shown */
const setShown = (id, shown) => byId(id).toggleAttribute("hidden", !shown);

export class PlayScreen {
  view = new BoardView(byId("board"));
  look = NUMBERS;
  #lastMove = 0;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    session.listeners.add((change) => this.#show(change));
    for (const id of ["new-game", "try-again"]) byId(id).onclick = () => session.newGame();
    for (const id of ["undo", "undo-last"]) byId(id).onclick = () => session.undo();
    byId("redo").onclick = () => session.redo();
    byId("keep-playing").onclick = () => session.keepPlaying();
    reducedMotion.onchange = () => this.restyle();
    followSettings(() => this.restyle());
  }

  /** How any board should be drawn now. */
  get style() {
    const duration = reducedMotion.matches ? 0 : (SLIDE_TIMES[settings.animation] ?? 0);
    return { look: this.look, emptyName: t("empty"), duration };
  }

  restyle() {
    document.documentElement.dataset.theme = settings.theme;
    this.view.restyle(this.style);
    byId("stage").style.setProperty("--slide", `${this.view.duration}ms`);
    showLanguages();
    this.#showGame();
    this.#showState();
  }

  /** @param {Change} change */
  #show({ kind, step }) {
    if (kind === "blocked") return announce(t("heard.blocked"));
    if (!step) this.#showGame();
    else if (kind === "undo") this.view.rewind(step);
    else if (kind === "autoplay" && this.#isRushing()) this.view.show(step.board);
    else this.view.play(step);
    this.#showState();
    const score = t("heard.score", { score: this.session.game.score });
    if (kind === "move" || kind === "redo") {
      this.#celebrate(step);
      announce(`${describeStep(step, this.look)} ${score}`);
    } else if (kind === "undo" || kind === "game") {
      announce(`${t(`heard.${kind}`)} ${score}`);
    }
  }

  /** Moves that come faster than frames are only a blur, and animating them slows them down. */
  #isRushing() {
    const before = this.#lastMove;
    this.#lastMove = performance.now();
    return this.#lastMove - before < RUSH;
  }

  #showGame() {
    const { board, rules } = this.session.game;
    const { width, height } = layOut(board.shape);
    byId("stage").style.setProperty("--ratio", String(width / height));
    this.view.show(board);
    const goal = rules.goal === "endless" ? null : this.look.name(rules.goal);
    const aim = goal ? t("howTo.goal", { goal }) : t("howTo.endless");
    const how = touchOnly.matches ? "howTo.touch" : board.shape.hexagon ? "howTo.hexagon" : "howTo";
    setText("how-to", t(how, { aim }));
  }

  #showState() {
    const { game, best, canUndo, canRedo, justWon } = this.session;
    const { over } = game;
    const focused = document.activeElement;
    setText("score", game.score);
    setText("best", best);
    if (byId("undo").getAttribute("aria-disabled") !== String(!canUndo)) {
      byId("undo").setAttribute("aria-disabled", String(!canUndo));
    }
    setShown("undo", settings.undo || canUndo);
    setShown("redo", canRedo);
    setShown("assisted", game.assisted);

    const opens = (justWon || over) && byId("outcome").hidden;
    setShown("outcome", justWon || over);
    if (justWon || over) {
      const top = topTile(game.board);
      setText("outcome-title", t(justWon ? "win" : "over"));
      const reached = this.look.closing?.(top) ?? t("reached", { tile: this.look.name(top) });
      setText("outcome-detail", justWon && over ? sentences(t("overToo"), reached) : reached);
      setShown("keep-playing", !over);
      setShown("review", over && game.played > 0);
      setShown("undo-last", over && canUndo);
      byId("try-again").classList.toggle("primary", over);
    }
    if (opens) byId(over ? "try-again" : "keep-playing").focus({ preventScroll: true });
    else if (focused?.closest("[hidden]")) byId("board").focus({ preventScroll: true });
  }

  /** @param {Step} step */
  #celebrate({ gained, before, board }) {
    if (gained && this.view.duration) {
      setText("gain", `+${gained}`);
      byId("gain").animate(
        { translate: ["0 0", "0 -2em"], opacity: [1, 0] },
        { duration: 5 * this.view.duration, easing: "ease-in" },
      );
    }
    const { goal } = this.session.game.rules;
    const top = topTile(board);
    const high = goal === "endless" ? top >= autoGoal(board.shape) : top > goal;
    if (high && top > topTile(before)) notify(t("reached", { tile: this.look.name(top) }));
  }
}

/** What a screen reader hears. @param {Step} step @param {import("./board-view.js").Look} look */
export function describeStep({ move, merged, board, cell, value }, look) {
  const { row, column } = board.shape.places[cell];
  const tiles = merged.map((at) => look.name(board.cells[at])).join(", ");
  return [
    t("heard.move", { move: t(`move.${move}`) }),
    tiles && t("heard.merged", { tiles }),
    t("heard.tile", { tile: look.name(value), row: row + 1, column: column + 1 }),
  ].join(" ");
}

function showLanguages() {
  const hadFocus = byId("languages").contains(document.activeElement);
  const buttons = Object.keys(catalogues)
    .filter((tag) => tag !== language)
    .map((tag) =>
      Object.assign(document.createElement("button"), {
        lang: tag,
        className: "plain",
        textContent: catalogues[tag].name,
        onclick: () => switchLanguage(tag),
      }),
    );
  byId("languages").replaceChildren(...buttons);
  if (hadFocus) buttons[0].focus();
}

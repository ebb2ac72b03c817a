// The screen for a race or a refereed game. It shows what it is told, and knows no rules.

import { settings } from "../storage/settings.js";
import { h, redraw } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { directionButtons } from "../ui/direction-buttons.js";
import { listenToKeys, listenToSwipes } from "../ui/input.js";
import { byId, t } from "../ui/messages.js";
import { describeStep } from "../ui/play-screen.js";
import { Side } from "./side.js";

/** @import {Shape} from "../core/board.js" */
/** @import {Step} from "../core/game.js" */
/** @import {PlayScreen} from "../ui/play-screen.js" */
/** @typedef {{winner: number | null, reason: string}} Result */

const HOUR = 3_600_000;
const SHARED_IDS = ["board", "score"];

export class Arena {
  #clock = h("p", { class: "clock", role: "timer" });
  #banner = h("div", { class: "banner", role: "alert" });
  #countdown = h("div", { class: "countdown", "aria-live": "assertive" });
  #heard = h("div", { class: "unseen", "aria-live": "polite" });
  #pad = h("div", { class: "pad", hidden: true });
  #timer = 0;

  /** @param {PlayScreen} screen @param {string} [query] where a reload comes back here */
  constructor(screen, query) {
    this.screen = screen;
    const dialog = new Dialog(t("menu.versus"), "arena pending", query);
    this.dialog = dialog;
    this.signal = dialog.signal;
    this.sides = ["", "rival-"].map((id) => new Side(screen, id));
    dialog.title.after(this.#clock);
    const boards = h(
      "div",
      { class: "sides" },
      ...this.sides.map((side) => side.element),
      this.#countdown,
    );
    dialog.body.append(boards, this.#banner, this.#pad, this.#heard);
    // A stray Escape must not walk out of a race.
    dialog.element.addEventListener(
      "keydown",
      (event) => event.key === "Escape" && event.preventDefault(),
    );

    // The boards here take over the ids that programs look for.
    byId("play").hidden = true;
    for (const id of SHARED_IDS) byId(id).removeAttribute("id");
    this.signal.addEventListener("abort", () => {
      clearTimeout(this.#timer);
      for (const id of SHARED_IDS) byId(id).id = id;
      byId("play").hidden = false;
      byId("menu").focus();
    });
  }

  /** @param {"equal" | "rival" | "alone"} layout */
  arrange(layout) {
    this.dialog.element.classList.replace("pending", layout);
    if (layout === "alone") this.sides.pop()?.element.remove();
  }

  /**
   * Gives keys and swipes to one player, or shares them between two.
   * @param {Shape} shape @param {((move: string) => void)[]} movers
   */
  listen(shape, ...movers) {
    const { signal, element: within } = this.dialog;
    const shared = movers.length > 1;
    movers.forEach((move, seat) => {
      const player = { shape: () => shape, move };
      const only = shared ? /** @type {const} */ (["letters", "arrows"])[seat] : undefined;
      listenToKeys(player, { within, signal, only });
      listenToSwipes(shared ? this.sides[seat].element : within, player, signal);
    });
    this.#pad.hidden = shared || !(shape.hexagon || settings.directionButtons);
    this.#pad.replaceChildren(...directionButtons(shape, movers[0]));
  }

  /** Tells screen readers what the player's own move did. @param {Step} step @param {number} score */
  announce(step, score) {
    this.#heard.textContent = `${describeStep(step, this.screen.look)} ${t("heard.score", { score })}`;
  }

  /** Times are as Date.now() gives them; with no start, the clock stops. @param {number} [start] @param {number} [end] */
  runClock(start, end) {
    clearTimeout(this.#timer);
    const wait = start ? start - Date.now() : 0;
    this.#countdown.textContent = wait > 0 ? String(Math.ceil(wait / 1000)) : "";
    if (!start || !end) return;
    const left = Math.max(0, end - Math.max(start, Date.now()));
    // The daily challenge shows its clock only in the last hour.
    this.#clock.textContent = left > HOUR ? "" : clockText(Math.ceil(left / 1000));
    if (left)
      this.#timer = setTimeout(
        () => this.runClock(start, end),
        (wait > 0 ? wait : left) % 1000 || 1000,
      );
  }

  /** @param {number[]} wins */
  showTally(wins) {
    for (const [index, count] of wins.entries()) {
      this.sides[index].wins = wins.some(Boolean) ? t("race.tally", { count }) : "";
    }
  }

  /** @param {Parameters<typeof redraw>[1][]} content */
  showBanner(...content) {
    redraw(this.#banner, ...content);
  }

  /** @param {Result} result its winner is a side @param {boolean} personal the first side is "you" */
  showResult({ winner, reason }, personal) {
    const name = this.sides[winner ?? 0].name.textContent ?? "";
    const resigner = this.sides[1 - (winner ?? 0)].name.textContent ?? "";
    const outcome =
      winner === null ? "race.draw" : !personal ? "race.wins" : winner ? "race.lost" : "win";
    this.showBanner(
      h("h3", {}, t(outcome, { name })),
      h("p", {}, t(`race.${reason}`, { name: resigner })),
    );
  }

  /** @param {Parameters<typeof redraw>[1][]} buttons */
  offer(...buttons) {
    redraw(this.dialog.footer, ...buttons);
  }
}

/** @param {number} seconds */
export const clockText = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

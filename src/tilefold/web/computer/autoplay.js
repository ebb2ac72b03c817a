// The computer plays the current game, until the player makes any move.

import { followSettings } from "../storage/settings.js";
import { explain, h, iconButton, redraw, select } from "../ui/controls.js";
import { announce, byId, notify, sentences, t } from "../ui/messages.js";
import { Pace } from "../ui/pace.js";
import { LEVELS } from "./players.js";

/** @import {Session} from "../session.js" */

class Autoplay {
  #bar = h("div", { id: "autoplay", role: "group" });
  #level = "strong";
  #pace = new Pace(
    (signal) => this.#playOne(signal),
    () => this.#draw(),
  );

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    session.listeners.add(({ kind }) => kind !== "autoplay" && this.#pace.stop());
    addEventListener("dialog-opened", () => this.#pace.stop());
    followSettings(() => this.#draw());
    // After a choice by pointer, the arrow keys are meant for the board, not for the list.
    let pointed = false;
    for (const type of ["pointerdown", "keydown"]) {
      this.#bar.addEventListener(type, () => {
        pointed = type === "pointerdown";
      });
    }
    this.#bar.onchange = ({ target }) => pointed && /** @type {HTMLElement} */ (target).blur();
  }

  open() {
    byId("line").before(this.#bar);
    if (this.session.game.over) this.session.newGame();
    // A game of the player's own is not taken over unasked.
    const { played, assisted } = this.session.game;
    if (played && !assisted) {
      this.#draw();
      notify(t("autoplay.warning"));
    } else this.#pace.start();
    this.#bar.querySelector("button")?.focus();
  }

  /** @param {AbortSignal} signal */
  async #playOne(signal) {
    const { game } = this.session;
    if (game.over) return false;
    try {
      const onWarming = () => notify(t("server.warming"));
      const move = await LEVELS[this.#level](game, { signal, onWarming });
      if (byId("notice-text").textContent === t("server.warming")) notify("");
      return !signal.aborted && Boolean(this.session.move(move, "autoplay"));
    } catch (error) {
      if (signal.aborted) return false;
      notify(sentences(explain(error), t("autoplay.randomOnly")));
      if (/^server\.(none|away|broken)$/.test(Object(error).key)) this.#level = "random";
      return false;
    }
  }

  #draw() {
    /** @type {[string, string][]} */
    const levels = Object.keys(LEVELS).map((level) => [level, t(`level.${level}`)]);
    const player = select(levels, this.#level, (level) => {
      this.#level = level;
    });
    player.ariaLabel = t("autoplay.level");
    const close = () => {
      this.#pace.stop();
      this.#bar.remove();
      byId("menu").focus();
    };
    this.#bar.ariaLabel = t("menu.autoplay");
    redraw(
      this.#bar,
      this.#pace.toggleButton(),
      player,
      this.#pace.speedSelect(),
      iconButton("close", t("autoplay.close"), close),
    );
    // Its moves are too many to read out.
    if (this.#bar.isConnected) announce(t("heard.score", { score: this.session.game.score }));
  }
}

/** @type {Autoplay | undefined} */
let autoplay;

/** @param {import("../ui/play-screen.js").PlayScreen} screen */
export function startAutoplay({ session }) {
  autoplay ??= new Autoplay(session);
  autoplay.open();
}

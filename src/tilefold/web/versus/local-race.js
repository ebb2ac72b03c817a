// A race on this device: two people, or one against the computer.

import { LEVELS } from "../computer/players.js";
import { shapeOf } from "../core/rules.js";
import { openReview } from "../history/review.js";
import { newSaved, saveGame } from "../storage/desk.js";
import { button, explain } from "../ui/controls.js";
import { notify, sentences, t } from "../ui/messages.js";
import { Pace } from "../ui/pace.js";
import { touchOnly } from "../ui/play-screen.js";
import { raceText } from "../ui/rules-text.js";
import { Arena } from "./arena.js";
import { Race } from "./race.js";
import { RIVALS } from "./rivals.js";

/** @import {Terms} from "./lobby.js" */

export class LocalRace {
  #wins = [0, 0];
  /** Null between rounds. @type {Race | null} */
  #race = null;
  #timers = [0];
  #pace = new Pace(
    (signal) => this.#computerMoves(signal),
    () => {},
  );

  /** @param {import("../ui/play-screen.js").PlayScreen} screen @param {Terms} terms */
  constructor(screen, terms) {
    this.terms = terms;
    this.people = terms.mode === "local" ? [0, 1] : [0];
    const alone = this.people.length === 1;
    const arena = new Arena(screen);
    arena.arrange(alone ? "rival" : "equal");
    this.arena = arena;
    arena.dialog.title.textContent = raceText(terms.rules);
    const names = alone
      ? [t("race.you"), t("race.computer", { level: t(`rival.${terms.level}`) })]
      : touchOnly.matches
        ? [1, 2].map((number) => t("race.player", { number }))
        : [t("race.letters"), t("race.arrows")];
    for (const [seat, name] of names.entries()) arena.sides[seat].rename(name);
    arena.listen(
      shapeOf(terms.rules),
      ...this.people.map((seat) => (/** @type {string} */ move) => this.#move(seat, move)),
    );
    this.#pace.rate = RIVALS[terms.level].rate;
    arena.signal.addEventListener("abort", () => {
      if (this.people.some((seat) => this.#race?.games[seat].played)) notify(t("race.left"));
      this.#stop();
    });
    addEventListener("pagehide", () => arena.dialog.close(), { signal: arena.signal });
    this.#begin();
  }

  #begin() {
    const { arena, people, terms } = this;
    const race = new Race(terms.rules, terms.seconds, Date.now());
    this.#race = race;
    for (const side of arena.sides) side.show(race.games[0].board, 0);
    arena.showBanner();
    arena.runClock(race.start, race.end);
    const resign = (/** @type {number} */ seat) => () => {
      race.resign(seat);
      this.#endIfOver();
    };
    arena.offer(...people.map((seat) => button(this.#label("resign", seat), resign(seat))));
    arena.dialog.title.focus();
    const timeUp = () => {
      race.tick(race.end);
      this.#endIfOver();
    };
    this.#timers = [setTimeout(timeUp, race.end - Date.now())];
    if (people.length > 1) return;
    // It takes as long over its first move as over any other.
    this.#timers.push(
      setTimeout(() => this.#pace.start(), race.start + 1000 / this.#pace.rate - Date.now()),
    );
  }

  /** @param {string} key @param {number} seat */
  #label(key, seat) {
    return this.people.length > 1 ? t("race.for", { action: t(key), number: seat + 1 }) : t(key);
  }

  /** @param {number} seat @param {string} move */
  #move(seat, move) {
    const race = this.#race;
    const step = race?.move(seat, move, Date.now());
    if (race && step) {
      this.arena.sides[seat].play(step, race.games[seat].score);
      if (!seat) this.arena.announce(step, race.games[seat].score);
    }
    this.#endIfOver();
  }

  /** @param {AbortSignal} signal */
  async #computerMoves(signal) {
    const game = this.#race?.games[1];
    if (!game || game.over) return false;
    const { dialog } = this.arena;
    let move;
    try {
      move = await LEVELS[RIVALS[this.terms.level].player](game, { signal });
      dialog.say();
    } catch (error) {
      if (signal.aborted) return false;
      dialog.say(sentences(explain(error), t("race.atRandom")));
      move = await LEVELS.random(game, {});
    }
    if (!signal.aborted) this.#move(1, move);
    return true;
  }

  #endIfOver() {
    const { arena, people } = this;
    const race = this.#race;
    if (!race?.result) return;
    this.#stop();
    if (race.result.winner !== null) this.#wins[race.result.winner]++;
    arena.showTally(this.#wins);
    arena.showResult(race.result, people.length === 1);
    const review = (/** @type {number} */ seat) =>
      race.games[seat].played > 0 &&
      button(this.#label("review", seat), () => openReview(arena.screen, race.games[seat]));
    arena.offer(
      ...people.map(review),
      button(t("rematch"), () => this.#begin(), "primary"),
    );
  }

  /** Ends the round and keeps its games. The desk is synchronous, so this works as a tab closes. */
  #stop() {
    for (const timer of this.#timers) clearTimeout(timer);
    this.#pace.stop();
    this.arena.runClock();
    for (const game of this.people.map((seat) => this.#race?.games[seat])) {
      if (game?.played) saveGame(newSaved(game, true));
    }
    this.#race = null;
  }
}

// A race on this device: two people, or one against the computer. Leaving pauses it.

import { Game } from "../../core/game.js";
import { Race } from "../../core/race.js";
import { Refusal } from "../../core/refusal.js";
import { LEVELS } from "../../services/computer.js";
import { t } from "../../services/messages.js";
import { Pace } from "../../services/pace.js";
import { COMPUTER_LEVELS, termsAddress } from "../../services/race-terms.js";
import { steadyNow } from "../../services/stopwatch.js";
import { saveGame } from "../../services/storage/active-games.js";
import { newId, newSaved } from "../../services/storage/saved-game.js";
import { readForTab, writeForTab } from "../../services/storage/tab-storage.js";
import { touchOnly } from "../../widgets/appearance.js";
import { MatchBase } from "./match.js";

/** @import {Terms} from "../../services/race-terms.js" */

// After the coach has failed to load, the computer moves at random for this long before it asks again.
const ASK_AGAIN_AFTER = 5000;

export class LocalMatch extends MatchBase {
  #terms;
  #people;
  #race;
  #round = 1;
  #wins = [0, 0];
  /** This round's games, as they are known in My games. */
  #gameIds = [newId(), newId()];
  #timers = [0];
  #askAfter = 0;
  #pace = new Pace((signal) => this.#moveComputer(signal));

  /** @param {Terms} terms @param {string | null} id of a race that was paused @param {AbortSignal} signal */
  constructor(terms, id, signal) {
    super();
    this.#terms = terms;
    this.#people = terms.rival === "local" ? [0, 1] : [0];
    this.#pace.rate = COMPUTER_LEVELS[terms.level].rate;
    this.id = id ?? newId();
    this.address = termsAddress("/race", terms, this.id);
    this.#race = this.#pausedRace() ?? new Race(terms.rules, terms.seconds, steadyNow());
    // A phone may end a hidden page with no further event.
    document.addEventListener("visibilitychange", () => this.#save(), { signal });
    addEventListener("pagehide", () => this.#save(), { signal });
    signal.addEventListener("abort", () => {
      this.#stop();
      this.#save();
    });
    this.#run();
  }

  /** @param {number} seat @param {string} move */
  move(seat, move) {
    const race = this.#race;
    if (race.result || steadyNow() < race.start) return;
    const step = race.move(seat, move, steadyNow());
    const { score } = race.games[seat];
    this.listeners.tell(
      step ? { kind: "moved", seat, step, score } : { kind: "blocked", seat, move },
    );
    if (race.result) this.#end();
  }

  /** @param {number} seat */
  resign(seat) {
    if (this.#race.result) return;
    this.#race.resign(seat);
    this.#end();
  }

  rematch() {
    if (!this.#race.result) return;
    this.#race = new Race(this.#terms.rules, this.#terms.seconds, steadyNow());
    this.#round++;
    this.#gameIds = [newId(), newId()];
    this.#run();
  }

  retry() {
    this.#askAfter = 0;
  }

  /** It was stored as the round ended. @param {number} seat */
  async keepGame(seat) {
    return this.#gameIds[seat];
  }

  get hasMoves() {
    return this.#people.some((seat) => this.#race.games[seat].played);
  }

  #run() {
    const race = this.#race;
    this.#publish();
    if (race.result) return;
    const timeUp = () => {
      race.tick(race.end);
      this.#end();
    };
    this.#timers = [setTimeout(timeUp, race.end - steadyNow())];
    if (this.#people.length > 1) return;
    // It takes as long over its first move as over any other.
    const firstMove = race.start + 1000 / this.#pace.rate;
    this.#timers.push(setTimeout(() => this.#pace.start(), firstMove - steadyNow()));
  }

  #stop() {
    for (const timer of this.#timers) clearTimeout(timer);
    this.#pace.stop();
  }

  #end() {
    this.#stop();
    const winner = this.#race.result?.winner ?? null;
    if (winner !== null) this.#wins[winner]++;
    this.#keepGames();
    this.#save();
    this.#publish();
  }

  /** @param {AbortSignal} signal */
  async #moveComputer(signal) {
    const game = this.#race.games[1];
    if (game.over) return false;
    let move = await LEVELS.random(game, {});
    if (steadyNow() >= this.#askAfter) {
      let key = "";
      try {
        move = await LEVELS[COMPUTER_LEVELS[this.#terms.level].player](game, { signal });
      } catch (error) {
        if (signal.aborted) return false;
        if (!(error instanceof Refusal)) throw error;
        key = "race.atRandom";
        this.#askAfter = steadyNow() + ASK_AGAIN_AFTER;
      }
      this.listeners.tell({ kind: "trouble", key });
    }
    if (!signal.aborted) this.move(1, move);
    return true;
  }

  #publish() {
    const { games, start, end, result } = this.#race;
    const names =
      this.#people.length === 1
        ? [t("race.you"), t("race.computer", { level: t(`rival.${this.#terms.level}`) })]
        : touchOnly.matches
          ? [1, 2].map((number) => t("race.player", { number }))
          : [t("race.letters"), t("race.arrows")];
    const seats = games.map(({ board, score, played }, seat) => ({
      name: names[seat],
      board,
      score,
      wins: this.#wins[seat],
      here: this.#people.includes(seat),
      hasMoves: played > 0,
    }));
    const { rules } = this.#terms;

    this.setState({
      kind: "race",
      rules,
      round: this.#round,
      invited: false,
      seats,
      startsAt: start,
      endsAt: end,
      result,
      rematch: "",
    });
  }

  /** localStorage is synchronous, so this works as a tab closes. */
  #keepGames() {
    for (const seat of this.#people) {
      const saved = newSaved(this.#race.games[seat], "race");
      saved.notes.id = this.#gameIds[seat];
      if (saved.game.played) saveGame(saved);
    }
  }

  #save() {
    const { games, start, end, result } = this.#race;
    if (!result) this.#keepGames();
    writeForTab("race", {
      address: this.address,
      games: games.map(({ header, turns }) => ({ header, turns: turns.join("") })),
      seconds: (end - Math.max(start, steadyNow())) / 1000,
      result,
      round: this.#round,
      wins: this.#wins,
      gameIds: this.#gameIds,
    });
  }

  #pausedRace() {
    const paused = readForTab("race");
    if (paused?.address !== this.address) return null;
    const games = paused.games.map((/** @type {any} */ { header, turns }) =>
      Game.restore(header, turns),
    );
    if (games.includes(null)) return null;
    this.#round = paused.round;
    this.#wins = paused.wins;
    this.#gameIds = paused.gameIds;
    const race = new Race(this.#terms.rules, paused.seconds, steadyNow(), games);
    return Object.assign(race, { result: paused.result });
  }
}

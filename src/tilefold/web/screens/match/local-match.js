// A race on this device: two people, or one against a rival or a recorded game.
// Leaving or hiding the page pauses it.

import { Game } from "../../core/game.js";
import { Race } from "../../core/race.js";
import { findRace, storeRace } from "../../services/local-races.js";
import { steadyNow } from "../../services/stopwatch.js";
import { saveGame } from "../../services/storage/active-games.js";
import { newId, newSaved } from "../../services/storage/saved-game.js";
import { MatchBase } from "./match.js";

export class LocalMatch extends MatchBase {
  #lineup;
  #people;
  #race;
  /** @type {import("../../core/race.js").Opponent | undefined} */
  #opponent;
  #round = 1;
  #wins = [0, 0];
  /** This round's games, as they are known in My games. */
  #gameIds = [newId(), newId()];
  #timer = 0;
  /** @type {number | undefined} */
  #pausedAt;
  #isAsking = false;

  /** @param {import("./opponents.js").Lineup} lineup @param {string | null} id of a race that was paused @param {AbortSignal} signal */
  constructor(lineup, id, signal) {
    super();
    this.#lineup = lineup;
    this.#people = lineup.opponent ? [0] : [0, 1];
    this.#opponent = lineup.opponent?.();
    this.signal = signal;
    this.id = id ?? newId();
    this.address = lineup.address(this.id);
    this.#race = this.#storedRace() ?? this.#newRace();
    document.addEventListener("visibilitychange", () => this.#pauseOrResume(), { signal });
    addEventListener("pagehide", () => this.#save(), { signal });
    signal.addEventListener("abort", () => {
      clearTimeout(this.#timer);
      this.#save();
    });
    this.#run();
  }

  /** @param {number} seat @param {string} move */
  move(seat, move) {
    const [race, now] = [this.#race, steadyNow()];
    if (this.#pausedAt || now < race.start) return;
    this.#catchUp(now);
    if (race.result) return;
    const step = race.move(seat, move, now);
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
    this.#opponent = this.#lineup.opponent?.();
    this.#race = this.#newRace();
    this.#pausedAt = undefined;
    this.#round++;
    this.#gameIds = [newId(), newId()];
    this.#run();
  }

  /** A dialog blocks both people's keys, so their clock stops while it is open. @param {boolean} isAsking */
  setAsking(isAsking) {
    this.#isAsking = isAsking && !this.#opponent;
    this.#pauseOrResume();
  }

  /** It was stored as the round ended. @param {number} seat */
  async keepGame(seat) {
    return this.#gameIds[seat];
  }

  get hasMoves() {
    return this.#people.some((seat) => this.#race.games[seat].played);
  }

  #newRace() {
    const { rules, seconds, games } = this.#lineup;
    return new Race(rules, seconds, steadyNow(), { games: games?.(), opponent: this.#opponent });
  }

  #run() {
    this.#publish();
    this.#catchUp();
    if (document.hidden) this.#pauseOrResume();
  }

  /** Pauses the race, or goes on with it after a countdown. */
  #pauseOrResume() {
    if (this.#race.result || this.signal.aborted) return;
    if (document.hidden || this.#isAsking) {
      clearTimeout(this.#timer);
      this.#pausedAt ??= steadyNow();
      // A phone may end a hidden page with no further event.
      this.#save();
      this.#publish();
    } else if (this.#pausedAt) {
      const { seconds, thought } = this.#race.timesAt(this.#pausedAt);
      const more = { games: this.#race.games, thought, opponent: this.#opponent };
      this.#race = new Race(this.#lineup.rules, seconds, steadyNow(), more);
      this.#pausedAt = undefined;
      this.#run();
    }
  }

  /** Brings the race up to the present time, and sets a timer for its next event. */
  #catchUp(now = steadyNow()) {
    const race = this.#race;
    clearTimeout(this.#timer);
    if (race.result) return;
    for (const step of race.catchUp(now))
      this.listeners.tell({ kind: "moved", seat: 1, step, score: race.games[1].score });
    if (race.result) this.#end();
    else this.#timer = setTimeout(() => this.#catchUp(), race.due - now);
  }

  #end() {
    clearTimeout(this.#timer);
    const winner = this.#race.result?.winner ?? null;
    if (winner !== null) this.#wins[winner]++;
    // A race that was never played says nothing of the player's level.
    if (this.hasMoves) this.#lineup.noteResult?.(winner === 0);
    this.#keepGames();
    this.#save();
    this.#publish();
  }

  #publish() {
    const { games, start, end, result } = this.#race;
    const { rules, seconds, names, afterWin } = this.#lineup;
    const seats = games.map(({ board, score, played }, seat) => ({
      name: names[seat],
      board,
      score,
      wins: this.#wins[seat],
      here: this.#people.includes(seat),
      hasMoves: played > 0,
    }));
    this.setState({
      kind: "race",
      rules,
      seconds,
      round: this.#round,
      invited: false,
      seats,
      startsAt: start,
      endsAt: end,
      pausedAt: this.#pausedAt,
      result,
      rematch: "",
      onward: result?.winner === 0 ? afterWin : undefined,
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
    const { games, result } = this.#race;
    if (!result) this.#keepGames();
    storeRace({
      address: this.address,
      games: games.map(({ header, turns }) => ({ header, turns: turns.join("") })),
      ...this.#race.timesAt(this.#pausedAt ?? steadyNow()),
      result,
      round: this.#round,
      wins: this.#wins,
      gameIds: this.#gameIds,
    });
  }

  #storedRace() {
    const stored = findRace(this.id);
    const games = stored?.games.flatMap(({ header, turns }) => Game.restore(header, turns) ?? []);
    if (!stored || games?.length !== 2) return null;
    this.#round = stored.round;
    this.#wins = stored.wins;
    this.#gameIds = stored.gameIds;
    const more = { games, thought: stored.thought, opponent: this.#opponent };
    const race = new Race(this.#lineup.rules, stored.seconds, steadyNow(), more);
    return Object.assign(race, { result: stored.result });
  }
}

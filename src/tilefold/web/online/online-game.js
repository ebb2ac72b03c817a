// A game that the server referees: a race, the daily challenge, or a ranked game.

import { parseBoard } from "../core/board.js";
import { Game } from "../core/game.js";
import { shapeOf } from "../core/rules.js";
import { keepGame } from "../files/imports.js";
import { openReview } from "../history/review.js";
import { hasServer } from "../server.js";
import { button, h } from "../ui/controls.js";
import { notify, t } from "../ui/messages.js";
import { raceText, rulesText } from "../ui/rules-text.js";
import { Arena } from "../versus/arena.js";
import { invitation } from "./invitation.js";
import { Line } from "./line.js";
import { OwnSide } from "./own-side.js";
import { askAsPlayer, player, rememberPlayer } from "./player.js";
import { postingForm } from "./posting.js";

/** @import {Board} from "../core/board.js" */
/** @import {PlayScreen} from "../ui/play-screen.js" */
/**
 * @typedef {object} State docs/api.md describes it
 * @property {string} kind
 * @property {import("../core/rules.js").Rules} rules
 * @property {number} round
 * @property {number} now
 * @property {number | null} starts_at
 * @property {number | null} deadline
 * @property {import("../versus/arena.js").Result | null} result
 * @property {{board: string, score: number, number: number, wins: number, offers: boolean}[]} seats
 * @property {number | null} you
 * @property {string} start
 * @property {[string, number, number][]} turns
 * @property {boolean} refused
 */

/** @param {import("../versus/lobby.js").Terms} terms @returns {Promise<string>} the match's id */
export const openOnlineRace = async ({ rules: { size, goal }, seconds }) =>
  (await askAsPlayer("POST", "matches", { size, goal, seconds })).id;

/** @param {PlayScreen} screen @param {string} id */
export const joinMatch = (screen, id) =>
  hasServer ? new OnlineGame(screen, id) : notify(t("server.none"), true);

class OnlineGame {
  /** @type {State | undefined} */
  #state;
  /** @type {OwnSide | undefined} */
  #own;
  /** The boards that this page only follows, by seat. @type {Game[]} */
  #followed = [];
  #connected = false;
  #databaseAway = false;
  #opensAt = Infinity;

  /** @param {PlayScreen} screen @param {string} id */
  constructor(screen, id) {
    this.id = id;
    this.arena = new Arena(screen, `?match=${encodeURIComponent(id)}`);
    this.arena.dialog.say(t("online.connecting"));
    this.arena.signal.addEventListener("abort", () => this.#leave());
    this.line = new Line(id, this.arena.signal, {
      message: (message) => this.#hear(message),
      lost: () => {
        this.#connected = false;
        this.arena.dialog.complain(t(this.#databaseAway ? "server.database" : "online.lost"));
      },
    });
  }

  /** @param {any} message */
  #hear(message) {
    if (message.type === "state") this.#takeState(message);
    if (message.type === "moved") this.#takeMove(message);
    if (message.type !== "error") return;
    this.#databaseAway = message.code === "database";
    if (message.code !== "unknown") return;
    if (player().race === this.id) rememberPlayer({ race: "" });
    this.arena.dialog.close();
    notify(t("server.unknown"), true);
  }

  /** The player's own seat is the first side. @param {number} seat */
  #sideOf(seat) {
    return this.#state?.you === 1 ? 1 - seat : seat;
  }

  /** @param {{seat: number, number: number, move: string, cell: number, value: number}} moved */
  #takeMove(moved) {
    if (this.#own && moved.seat === this.#state?.you) {
      const step = this.#own.confirm(moved);
      if (step) this.arena.announce(step, this.#own.game.score);
      this.arena.sides[0].noteIfStuck(this.#own.game.board);
    } else if (moved.value) {
      const game = this.#followed[moved.seat];
      const step = game.play(moved);
      if (step) this.arena.sides[this.#sideOf(moved.seat)].play(step, game.score);
    }
  }

  /** @param {State} state */
  #takeState(state) {
    const { arena } = this;
    const { rules, seats, you, round, result } = state;
    const before = this.#state;
    const returning = !this.#connected;
    this.#state = state;
    this.#connected = true;
    if (!before) this.#setUp(state);

    this.#followed = seats.map(
      ({ board, score }) => new Game(rules, { board: asBoard(board), score }),
    );
    for (const [index, side] of arena.sides.entries()) {
      const { board, score } = this.#followed[this.#sideOf(index)] ?? this.#followed[0];
      if (you === null || index) side.show(board, score);
    }
    if (you !== null) {
      const game = new Game(rules, { board: asBoard(state.start) });
      for (const [move, cell, value] of state.turns) game.play({ move, cell, value });
      this.#own ??= new OwnSide(arena.sides[0], game, (number, move) =>
        this.#send("move", { number, move }),
      );
      const stale = state.refused || result || round !== before?.round;
      this.#own.resync(game, seats[you].number, stale ? "drop" : returning ? "resend" : "keep");
    }
    this.#databaseAway = false;

    // The server's clock, as it was when the message left: never ahead of the truth.
    const local = (/** @type {number | null} */ time) =>
      time ? Date.now() + 1000 * (time - state.now) : undefined;
    this.#opensAt = (!result && local(state.starts_at)) || Infinity;
    arena.runClock(result ? undefined : local(state.starts_at), local(state.deadline));
    arena.showTally(seats.map((_, side) => seats[this.#sideOf(side)].wins));
    arena.dialog.say(you !== null && seats[1 - you]?.offers ? t("online.offered") : "");
    if (round !== before?.round || !result !== !before.result)
      this.#showPhase(state, Boolean(before));
    this.#offerActions(state);
  }

  /** @param {State} state */
  #setUp({ kind, rules, you }) {
    const { arena } = this;
    const race = kind === "race";
    arena.arrange(!race ? "alone" : you === null ? "equal" : "rival");
    arena.dialog.title.textContent =
      kind === "daily"
        ? t("menu.daily")
        : race
          ? raceText(rules)
          : `${t("menu.ranked")} ${rulesText(rules)}`;
    for (const [index, side] of arena.sides.entries()) {
      const own = !race ? t("score") : t(index ? "race.friend" : "race.you");
      side.rename(you === null ? t("race.player", { number: index + 1 }) : own);
    }
    if (you !== null)
      arena.listen(shapeOf(rules), (move) => Date.now() >= this.#opensAt && this.#own?.move(move));
  }

  /** A race is kept as it is left too, and again if the player comes back to finish it. */
  #keep() {
    const game = this.#own?.game;
    const key = `${this.id}/${this.#state?.round}`;
    // If it cannot be kept here, the storage's own notice says so.
    if (game?.played) keepGame(game, key, this.#state?.kind === "race").catch(() => {});
  }

  #leave() {
    if (this.#state?.kind !== "race" || this.#state.result || !this.#own) return;
    this.#keep();
    notify(t("online.left"));
  }

  /** @param {State} state @param {boolean} justEnded */
  #showPhase({ kind, round, result, you }, justEnded) {
    const { arena } = this;
    const game = this.#own?.game;
    arena.dialog.element.classList.toggle("waiting", !round);
    if (result) this.#keep();
    if (kind === "race" && you !== null) rememberPlayer({ race: result ? "" : this.id });
    if (!result) {
      arena.showBanner(
        round
          ? you === null && h("p", {}, t("online.watching"))
          : invitation(this.id, arena.dialog),
      );
      arena.dialog.comeToFront();
      arena.dialog.title.focus();
    } else if (kind === "race") {
      const winner = result.winner === null ? null : this.#sideOf(result.winner);
      arena.showResult({ ...result, winner }, you !== null);
    } else {
      const form = justEnded && game?.score ? postingForm(arena.dialog, this.id) : null;
      arena.showBanner(h("h3", {}, t("over")), form);
      // Not the name field, or the last keys of the game would be typed into it.
      arena.dialog.title.focus();
    }
  }

  /** @param {State} state @returns {void} */
  #offerActions(state) {
    const { kind, round, result, seats, you } = state;
    const { arena } = this;
    const game = this.#own?.game;
    if (you === null || !game || !round) return arena.offer();
    if (!result) {
      const resign = () => this.#send("resign");
      const confirm = () =>
        arena.offer(
          h("p", { role: "alert" }, t("ranked.sure")),
          button(t("cancel"), () => this.#offerActions(state)),
          button(t("ranked.finish"), resign),
        );
      return arena.offer(
        kind === "race" ? button(t("resign"), resign) : button(t("ranked.end"), confirm),
      );
    }
    const { offers } = seats[you];
    const rematch = button(
      t(offers ? "online.asked" : "rematch"),
      () => this.#send("rematch"),
      "primary",
    );
    rematch.ariaDisabled = String(offers);
    const showStanding = async () => {
      const { openRankings } = await import("./rankings.js");
      arena.dialog.close();
      openRankings(arena.screen, kind === "daily" ? kind : game.rules.size);
    };
    arena.offer(
      game.played > 0 && button(t("review"), () => openReview(arena.screen, game)),
      kind === "race" ? rematch : button(t("ranked.leaderboard"), showStanding),
    );
  }

  /** @param {string} type @param {object} [fields] */
  #send(type, fields) {
    // Until the server has said where things stand, moves wait in OwnSide.
    if (this.#connected) this.line.send({ type, round: this.#state?.round, ...fields });
  }
}

/** @param {string} text */
const asBoard = (text) => /** @type {Board} */ (parseBoard(text));

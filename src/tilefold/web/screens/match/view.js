// The one view of every kind of match. It shows what it is told, and knows no rules.

import { shapeOf } from "../../core/rules.js";
import { sentences, t } from "../../services/messages.js";
import { sizeText } from "../../services/rules-text.js";
import { button, buttonRow } from "../../widgets/buttons.js";
import { throwConfetti } from "../../widgets/confetti.js";
import { directionButtons } from "../../widgets/direction-buttons.js";
import { fill, focusScreen, h, setShown, setText } from "../../widgets/dom.js";
import { playFeedback } from "../../widgets/feedback.js";
import { listenForMoves } from "../../widgets/input.js";
import { heading, note } from "../../widgets/layout.js";
import { lookingCard } from "../../widgets/looking-card.js";
import { matchClock } from "../../widgets/match-clock.js";
import { askQuestion } from "../../widgets/question.js";
import { SeatView } from "../../widgets/seat.js";
import { Status } from "../../widgets/status.js";
import { showTrouble } from "../../widgets/trouble.js";
import { invitation, waitingForHost } from "./invitation.js";
import { actionName, resultCard } from "./result.js";

/** @import {Match, MatchState} from "./match.js" */

/** A race's title names its goal, since an invited friend has chosen nothing. @param {MatchState} state */
function titleOf({ kind, rules: { size, goal, blocks } }) {
  if (kind === "daily") return t(kind);
  const name =
    kind === "ranked" ? t(kind) : t(goal === "endless" ? "race.forPoints" : "race.to", { goal });
  return `${name} · ${sizeText(size, blocks)}`;
}

export class MatchView {
  #status = new Status();
  #boards = h("div", { class: "seats", hidden: "" });
  #presence = h("p", { class: "caution", role: "status" });
  #stage = h("div", { class: "slot" });
  /** @type {SeatView[]} */
  #seats = [];
  /** @type {ReturnType<typeof resultCard> | undefined} */
  #result;
  /** The round, and whether it has ended. */
  #phase = "";
  /** Aborted when the phase ends. */
  #inPhase = new AbortController();

  /** @param {Match} match @param {AbortSignal} signal */
  constructor(match, signal) {
    this.match = match;
    this.signal = signal;
    this.clock = matchClock(signal);
    this.pad = directionButtons((move) => match.move(0, move));
    this.header = heading(t("nav.compete"), "#/compete", this.clock.clock);
    const panel = h(
      "div",
      { class: "panel" },
      this.#status.element,
      this.#presence,
      this.clock.countdown,
      this.pad,
      this.#stage,
    );
    this.element = h("div", { class: "match" }, this.header, this.#boards, panel);
    signal.addEventListener("abort", () => this.#inPhase.abort());
    match.listeners.add((event) => {
      if (event.kind === "state") this.#show();
      else if (event.kind === "trouble") this.#showTrouble(event.key);
      else if (event.kind === "presence") this.#showPresence();
      else this.#seats[event.seat]?.play(event);
    }, signal);
    if (match.state) this.#show();
    else this.#status.busy(t("online.connecting"));
  }

  /** @param {string} key */
  #showTrouble(key) {
    showTrouble(this.#status, key, () => this.match.retry?.());
    this.element.classList.toggle("frozen", Boolean(key));
  }

  #showPresence() {
    const { state, away } = this.match;
    if (!state) return;
    const gone = state.round && !state.result ? away : [];
    const key = state.seats[0].here ? "online.friendAway" : "online.playerAway";
    const lines = gone.map((place) => t(key, { name: state.seats[place].name }));
    setText(this.#presence, sentences(...lines));
    this.#result?.update(state, away.length > 0);
  }

  #show() {
    const state = /** @type {MatchState} */ (this.match.state);
    setText(this.header.h1, titleOf(state));
    if (state.round && !this.#seats.length) this.#buildBoards(state);
    const withWins = state.seats.some(({ wins }) => wins);
    for (const [place, view] of this.#seats.entries()) view.show(state.seats[place], withWins);
    this.clock.show(state);
    const phase = `${state.round} ${Boolean(state.result)}`;
    if (phase !== this.#phase) this.#showPhase(state, Boolean(this.#phase));
    this.#phase = phase;
    this.#showPresence();
  }

  /** Builds the boards, and gives the keys and swipes to those who play here. @param {MatchState} state */
  #buildBoards({ seats, rules }) {
    const { match, signal } = this;
    const shape = shapeOf(rules);
    const shared = Boolean(seats[1]?.here);
    this.#seats = seats.map((seat, place) => new SeatView(seat, place, signal));
    fill(this.#boards, ...this.#seats.map((view) => view.element));
    setShown(this.#boards, true);
    this.element.classList.add(
      seats.length === 1 ? "alone" : shared || !seats[0].here ? "equal" : "rival",
    );
    for (const [place, view] of this.#seats.entries()) {
      const player = {
        shape: () => shape,
        move: (/** @type {string} */ move) => match.move(place, move),
      };
      if (shared) listenForMoves(view.element, { ...player, seat: place }, signal);
      else if (view.here) listenForMoves(this.element, player, signal);
    }
    if (seats[0].here && !shared) this.pad.show(shape);
  }

  /** @param {MatchState} state @param {boolean} live the change has just happened */
  #showPhase(state, live) {
    const { result, round, seats } = state;
    this.#inPhase.abort();
    this.#inPhase = new AbortController();
    // The last keys of a game must press nothing, and be typed into nothing.
    focusScreen();
    this.element.classList.toggle("ended", Boolean(result));
    this.#result = result
      ? resultCard(this.match, state, result, { justEnded: live, status: this.#status })
      : undefined;
    if (this.#result) fill(this.#stage, this.#result);
    else if (state.paired && !round) fill(this.#stage, lookingCard());
    else if (state.invited) fill(this.#stage, waitingForHost());
    else if (!round) fill(this.#stage, invitation(this.match.id));
    else if (!seats[0].here) fill(this.#stage, note(t("online.watching")));
    else
      fill(
        this.#stage,
        buttonRow(...seats.map(({ here }, seat) => here && this.#resignButton(state, seat))),
      );

    if (!result || !live || !seats[0].here) return;
    const winner = state.kind === "race" ? this.#seats[result.winner ?? -1] : undefined;
    playFeedback(winner?.here ? "win" : "loss");
    if (winner?.here) throwConfetti(winner.board.frame);
  }

  /** @param {MatchState} state @param {number} seat */
  #resignButton(state, seat) {
    const race = state.kind === "race";
    const name = race ? actionName("resign", state, seat) : t("ranked.end");
    const words = race
      ? { title: t("race.resignSure"), yes: name }
      : { title: t("ranked.sure"), text: t("ranked.final"), yes: t("ranked.finish") };
    return button(name, async () => {
      this.match.setAsking?.(true);
      if (await askQuestion(words, this.#inPhase.signal)) this.match.resign(seat);
      this.match.setAsking?.(false);
    });
  }
}

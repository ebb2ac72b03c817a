// The player's own board in a round, with their place and the way to start again.

import { isStuck } from "../../core/board.js";
import { shapeOf } from "../../core/rules.js";
import { sentences, t } from "../../services/messages.js";
import { button, buttonRow, PRIMARY, QUIET } from "../../widgets/buttons.js";
import { directionButtons } from "../../widgets/direction-buttons.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { listenForMoves } from "../../widgets/input.js";
import { askQuestion } from "../../widgets/question.js";
import { SeatView } from "../../widgets/seat.js";

/** Made anew for each round. @param {import("./room.js").Room} room @param {AbortSignal} signal */
export function ownBoard(room, signal) {
  const { own } = room;
  const shape = shapeOf(own.game.rules);
  const move = (/** @type {string} */ direction) => own.move(direction);
  const seat = new SeatView({ name: t("board"), here: true }, 0, signal);
  const pad = directionButtons(move);
  const place = h("span", { class: "tag" });
  const best = h("span", { class: "tag" });
  const again = h(
    "div",
    { class: "card again" },
    h("p", { role: "alert" }, sentences(t("hint.stuck"), t("room.stuck"))),
    button(t("practice.again"), () => room.ask("restart"), PRIMARY),
  );
  const tries = h("span", { class: "note" });
  const giveUp = button(
    t("room.nextTry"),
    async () => {
      const words = { title: t("room.nextTrySure"), text: t("room.stuck"), yes: t("room.nextTry") };
      if (await askQuestion(words, signal)) room.ask("restart");
    },
    QUIET,
  );
  const other = button(t("room.someoneElse"), () => room.seatCheck.give("other"), QUIET);
  // A round that lasts for days is also where a shared device changes hands.
  const seatLine = room.isOpenRound && buttonRow(tries, giveUp, !room.isHost && other);
  const element = h("div", { class: "own-board" }, seat.element, pad, again, seatLine);
  seat.element.firstElementChild?.append(place, best);
  listenForMoves(seat.element, { shape: () => shape, move }, signal);
  pad.show(shape);

  function showGame() {
    const { board, score } = own.game;
    seat.show({ name: t("score"), board, score, wins: 0 }, false);
  }

  function show() {
    const now = room.ownPlace;
    const count = room.standings.places.length;
    setText(place, now?.score ? t("room.place", { rank: now.rank, count }) : "");
    const isBehind = now && room.state?.you?.tries !== 1 && now.score > own.game.score;
    setText(best, isBehind ? t("room.best", { score: now.score }) : "");
    const stuck = isStuck(own.game.board);
    setShown(again, stuck);
    setShown(giveUp, !stuck && own.game.played && room.hasTriesLeft);
    const you = room.state?.you;
    const values = { name: room.nameOf(you?.seat ?? 0), number: you?.tries ?? 1 };
    setText(tries, t("room.try", { ...values, count: room.state?.tries ?? 0 }));
  }

  room.listeners.add((event) => {
    if (event.kind === "state") showGame();
    if (!("seat" in event)) return;
    seat.play(event);
    show();
  }, signal);
  showGame();
  return { element, show };
}

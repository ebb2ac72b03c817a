// The player's own board in a round, with their place and the way to start again.

import { isStuck } from "../../core/board.js";
import { shapeOf } from "../../core/rules.js";
import { sentences, t } from "../../services/messages.js";
import { button, PRIMARY } from "../../widgets/buttons.js";
import { directionButtons } from "../../widgets/direction-buttons.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { listenForMoves } from "../../widgets/input.js";
import { SeatView } from "../../widgets/seat.js";

/** It serves for one round. @param {import("./room.js").Room} room @param {AbortSignal} signal */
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
  const element = h("div", { class: "own-board" }, seat.element, pad, again);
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
    setShown(again, isStuck(own.game.board));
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

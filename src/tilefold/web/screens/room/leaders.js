// The boards of those in the first places.

import { asBoard } from "../../core/played-board.js";
import { resultText } from "../../services/room-messages.js";
import { BoardPicture } from "../../widgets/board-box.js";
import { h, setText } from "../../widgets/dom.js";
import { keptRows } from "../../widgets/kept-rows.js";
import { seatOf } from "./room.js";

/** @param {import("./room.js").Room} room */
export function leaders(room) {
  // The standings say the same to a screen reader.
  const element = h("div", { class: "leaders", "aria-hidden": "true" });
  const showRows = keptRows(element, seatOf, ({ seat }) => {
    const picture = new BoardPicture();
    const [rank, name, score] = [h("span", { class: "place" }), h("bdi"), h("b")];
    return {
      element: h("div", { class: "leader" }, h("p", {}, rank, name, score), picture.element),
      show(/** @type {import("../../services/room-messages.js").Place} */ place, index) {
        setText(rank, place.rank);
        setText(name, room.nameOf(seat));
        setText(score, resultText(place));
        picture.show(asBoard(room.standings.boards[index]));
      },
    };
  });
  function show() {
    const { places, boards } = room.standings;
    element.dataset.count = String(boards.length);
    showRows(places.slice(0, boards.length));
  }
  return { element, show };
}

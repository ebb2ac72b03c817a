// The standings of a round, and the tally over all rounds.

import { rankOf } from "../../core/board.js";
import { language, t } from "../../services/messages.js";
import { linkButton } from "../../widgets/buttons.js";
import { h, setText } from "../../widgets/dom.js";
import { keptRows } from "../../widgets/kept-rows.js";
import { note } from "../../widgets/layout.js";
import { seatOf } from "./room.js";
import { resultText } from "./words.js";

/** @import {Place, Room, Total} from "./room.js" */

const TOP_RANK = 18;

/** @param {Room} room @param {number} seat @param {HTMLElement} detail goes before the figure */
function line(room, seat, detail) {
  const [rank, name, figure] = [h("span", { class: "place" }), h("bdi"), h("b")];
  const element = h("li", {}, rank, " ", name, " ", detail, " ", figure);
  /** @param {number} place @param {string} text */
  function show(place, text) {
    setText(rank, place);
    setText(name, room.nameOf(seat));
    setText(figure, text);
    element.classList.toggle("own", seat === room.state?.you?.seat);
  }
  return { element, show };
}

/** It can scroll, so the keyboard must reach it. @param {string} id @param {string} label */
const list = (id, label) => h("ol", { id, class: "lines", tabindex: 0, "aria-label": label });

/** @param {Room} room */
export function standings(room) {
  const lines = list("standings", t("room.standings"));
  const showRows = keptRows(lines, seatOf, ({ seat }) => {
    const [away, tile] = [h("span", { class: "tag" }), h("span")];
    const { element, show } = line(room, seat, h("span", { class: "detail" }, away, " ", tile));
    return {
      element,
      show(/** @type {Place} */ place) {
        show(place.rank, resultText(place));
        setText(away, room.inPlay && room.members[seat]?.here === false ? t("room.away") : "");
        if (tile.textContent === String(place.tile)) return;
        setText(tile, place.tile);
        tile.className = `top-tile rank-${Math.min(rankOf(place.tile), TOP_RANK)}`;
        tile.title = t("room.topTile", { tile: place.tile });
      },
    };
  });
  const element = h("div", { class: "card standings" }, h("h2", {}, t("room.standings")), lines);
  return { element, show: () => showRows(room.standings.places) };
}

/** @param {Room} room */
export function tally(room) {
  const title = h("h2");
  const lines = list("tally", t("room.csv.points"));
  const showRows = keptRows(lines, seatOf, ({ seat }) => {
    const wins = h("span", { class: "tag" });
    const { element, show } = line(room, seat, wins);
    return {
      element,
      show(/** @type {Total} */ total) {
        show(total.rank, t("room.points", { count: total.points }));
        setText(wins, total.wins ? t("race.tally", { count: total.wins }) : "");
      },
    };
  });
  const results = `api/rooms/${room.id}/results?language=${language}`;
  const element = h(
    "div",
    { class: "card standings" },
    title,
    lines,
    note(t("room.tallyHelp")),
    linkButton(t("room.download"), results, { download: "", class: "download" }),
  );
  function show() {
    setText(title, t("room.tally", { count: room.state?.round ?? 0 }));
    showRows(room.standings.tally);
  }
  return { element, show };
}

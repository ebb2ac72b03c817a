// The standings of a round, and the tally over the term's rounds.

import { rankOf } from "../../core/board.js";
import { t } from "../../services/messages.js";
import { resultText } from "../../services/room-messages.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { keptRows } from "../../widgets/kept-rows.js";
import { note } from "../../widgets/layout.js";
import { downloadButton } from "../../widgets/results-download.js";
import { seatOf } from "./room.js";

/** @import {Room} from "./room.js" */
/** @import {Member, Place, Total} from "../../services/room-messages.js" */

const TOP_RANK = 18;

/** @param {Room} room @param {number} seat @param {HTMLElement} detail goes before the figure */
function line(room, seat, detail) {
  const [rank, name, figure] = [h("span", { class: "place" }), h("bdi"), h("b")];
  const element = h("li", {}, rank, " ", name, " ", detail, " ", figure);
  /** With no place, they did not play. @param {number} [place] @param {string} [text] */
  function show(place, text = t(room.isOpenRound ? "room.notYet" : "room.didNotPlay")) {
    setText(rank, place ?? "");
    setText(name, room.nameOf(seat));
    setText(figure, text);
    setShown(detail, place);
    element.classList.toggle("idle", !place);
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
      show(/** @type {Place | Member} */ place) {
        if (!("rank" in place)) return show();
        show(place.rank, resultText(place));
        const isMissed = room.inPlay && !room.isOpenRound && room.members[seat]?.here === false;
        setText(away, isMissed ? t("room.away") : "");
        if (tile.textContent === String(place.tile)) return;
        setText(tile, place.tile);
        tile.className = `top-tile rank-${Math.min(rankOf(place.tile), TOP_RANK)}`;
        tile.title = t("room.topTile", { tile: place.tile });
      },
    };
  });
  const element = h("div", { class: "card standings" }, h("h2", {}, t("room.standings")), lines);
  function show() {
    const { places } = room.standings;
    showRows([...places, ...room.whoDidNotPlay(places)]);
  }
  return { element, list: lines, show };
}

/** @param {Room} room @param {boolean} downloads */
export function tally(room, downloads) {
  const title = h("h2");
  const lines = list("tally", t("room.csv.points"));
  const showRows = keptRows(lines, seatOf, ({ seat }) => {
    const wins = h("span", { class: "tag" });
    const { element, show } = line(room, seat, wins);
    return {
      element,
      show(/** @type {Total | Member} */ total) {
        if (!("rank" in total)) return show(undefined, t("room.didNotPlay"));
        show(total.rank, t("room.points", { count: total.points }));
        setText(wins, total.wins ? t("race.tally", { count: total.wins }) : "");
      },
    };
  });
  const element = h(
    "div",
    { class: "card standings" },
    title,
    lines,
    note(t("room.tallyHelp")),
    downloads && downloadButton(room.id, () => room.state?.title),
  );
  function show() {
    const totals = room.standings.tally;
    setText(title, t("room.tally", { count: room.round - Number(room.inPlay) }));
    showRows([...totals, ...room.whoDidNotPlay(totals)]);
  }
  return { element, list: lines, show };
}

// Draws a term's results: a line for each member, which opens to show their rounds.

import { isolate, t } from "../../services/messages.js";
import { addressOf, redirect } from "../../services/navigation.js";
import { resultText } from "../../services/room-messages.js";
import { buttonRow, linkButton, QUIET } from "../../widgets/buttons.js";
import { field, select } from "../../widgets/controls.js";
import { h, setText } from "../../widgets/dom.js";
import { card, column, headingWithLead, note } from "../../widgets/layout.js";
import { dateText } from "../../widgets/my-rooms.js";
import { downloadButton } from "../../widgets/results-download.js";
import { placeIn } from "./results.js";

/** @import {Member, Results, Round} from "./results.js" */

const ROUNDS_IN_TREND = 10;

/** @param {Results} results */
export function resultsView({ room, title, term, terms, members, rounds }) {
  const header = headingWithLead(t("room.history"), `#/room/${room}`);
  setText(header.lead, isolate(title));
  const chooser = select((term) => redirect(addressOf(`/room/${room}/history`, { term })));
  chooser.show(
    Array.from({ length: terms }, (_, at) => [at + 1, t("room.term", { term: at + 1 })]),
    term,
  );
  const list = h("ol", { id: "history" }, ...members.map((it) => memberRow(room, it, rounds)));
  return column(
    "history",
    header,
    terms > 1 && field(t("room.termLabel"), chooser),
    card(
      h("h2", {}, t("room.tally", { count: rounds.length })),
      note(t("room.historyHelp")),
      list,
      downloadButton(room, () => title, term),
    ),
  );
}

/** @param {string} room @param {Member} member @param {Round[]} rounds */
function memberRow(room, { rank, seat, name, points }, rounds) {
  const bars = rounds.slice(-ROUNDS_IN_TREND).map((round) => {
    const share = (placeIn(round, seat)?.points ?? 0) / (round.places.length || 1);
    return h("i", { "--share": Math.min(share, 1) });
  });
  const summary = h(
    "summary",
    {},
    h("span", { class: "place" }, String(rank ?? "")),
    " ",
    h("bdi", {}, name ?? t("race.player", { number: seat + 1 })),
    h("span", { class: "trend", "aria-hidden": "true" }, ...bars),
    " ",
    h("b", {}, rank ? t("room.points", { count: points }) : t("room.didNotPlay")),
  );
  const details = h("details", {}, summary);
  // A large room has too many rounds to build everyone's at once.
  const build = () => {
    const rows = rounds.map((round, at) => roundRow(room, seat, round, at + 1));
    details.append(h("ol", { class: "rounds" }, ...rows.reverse()));
  };
  details.addEventListener("toggle", build, { once: true });
  return h("li", { class: !rank && "idle" }, details);
}

/** @param {string} room @param {number} seat @param {Round} round @param {number} number in its term */
function roundRow(room, seat, round, number) {
  const place = placeIn(round, seat);
  const game = `#/games/room.${room}.${round.round}.${seat}`;
  const figures = place && [
    t("room.place", { rank: place.rank, count: Math.max(place.rank, round.places.length) }),
    t("room.points", { count: place.points ?? 0 }),
    t("room.score", { score: place.score }),
    t("room.topTile", { tile: place.tile }),
    place.seconds !== null && resultText(place),
  ];
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("b", {}, `${t("room.round", { round: number })} · ${dateText(round.began)}`),
      note(figures ? figures.filter(Boolean).join(" · ") : t("room.didNotPlay")),
    ),
    place &&
      buttonRow(
        linkButton(t("replay"), game, QUIET),
        linkButton(t("review"), `${game}/review`, QUIET),
      ),
  );
}

// Draws a card for each way to play against others, and for each unfinished game.

import { rivalName } from "../../services/ladder.js";
import { clockText, t } from "../../services/messages.js";
import { queryOf, termsFrom } from "../../services/race-terms.js";
import { sizeText } from "../../services/rules-text.js";
import { hasServer } from "../../services/site.js";
import { fill, h } from "../../widgets/dom.js";
import { icon } from "../../widgets/icons.js";
import { badge, column, heading } from "../../widgets/layout.js";
import { linkCard } from "../../widgets/link-card.js";
import { myRooms } from "../../widgets/my-rooms.js";

/** @param {string} href @param {string} text */
const returnCard = (href, text) => linkCard(href, badge(4, icon("flag")), t("race.return"), text);

/** @param {import("../../services/local-races.js").StoredRace} race */
function pausedCard({ address, seconds }) {
  const query = queryOf(address);
  const [rival, { level }] = [query.get("rival"), termsFrom(query)];
  const opponent = rival === "computer" ? rivalName(level) : t(`compete.${rival}`);
  return returnCard(address, t("race.waits", { opponent, clock: clockText(Math.ceil(seconds)) }));
}

/** @param {{id: string, mode: string}} game */
const rankedCard = ({ id, mode }) =>
  linkCard(
    `#/match/${id}`,
    badge(4, icon("trophy")),
    t("ranked.return", { size: sizeText(mode) }),
    t("race.open"),
  );

/** @param {import("./unfinished.js").UnfinishedGames} games @param {AbortSignal} signal */
export function competeView(games, signal) {
  // The server's games arrive late, so they go last, where they move no card under a finger.
  const online = h("div", { class: "slot" });
  function show() {
    const races = games.races.map(({ id }) => returnCard(`#/match/${id}`, t("race.open")));
    fill(online, ...races, ...games.ranked.map(rankedCard));
  }
  games.listeners.add(show, signal);
  const pitch = t(hasServer ? "compete.pitch" : "compete.pitchHere");
  return column(
    "compete",
    heading(t("nav.compete")),
    ...games.paused.map(pausedCard),
    linkCard("#/compete/race", badge(8, icon("flag")), t("compete.race"), pitch),
    hasServer && linkCard("#/compete/daily", badge(5, icon("board")), t("daily"), t("daily.pitch")),
    hasServer &&
      linkCard("#/compete/ranked", badge(6, icon("trophy")), t("ranked"), t("ranked.pitch")),
    hasServer && linkCard("#/room", badge(10, icon("people")), t("room.title"), t("room.pitch")),
    online,
    myRooms(false),
  );
}

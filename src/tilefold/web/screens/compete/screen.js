// The ways to play against others, and the games that wait for the player.

import { rivalName } from "../../services/ladder.js";
import { pausedRaces } from "../../services/local-races.js";
import { clockText, t } from "../../services/messages.js";
import { queryOf, termsFrom } from "../../services/race-terms.js";
import { sizeText } from "../../services/rules-text.js";
import { hasServer } from "../../services/site.js";
import { openRaces, unfinishedRanked } from "../../services/standing.js";
import { h } from "../../widgets/dom.js";
import { icon } from "../../widgets/icons.js";
import { badge, column, heading } from "../../widgets/layout.js";
import { linkCard } from "../../widgets/link-card.js";
import { myRooms } from "../../widgets/my-rooms.js";
import { youCard } from "../../widgets/you-card.js";

/** @param {string} href @param {string} text */
const wayBack = (href, text) => linkCard(href, badge(4, icon("flag")), t("race.return"), text);

/** @param {import("../../services/local-races.js").StoredRace} race */
function pausedCard({ address, seconds }) {
  const query = queryOf(address);
  const [rival, { level }] = [query.get("rival"), termsFrom(query)];
  const opponent = rival === "computer" ? rivalName(level) : t(`compete.${rival}`);
  return wayBack(address, t("race.waits", { opponent, clock: clockText(Math.ceil(seconds)) }));
}

/** Only the server knows which have not ended. They come late, so they lie below what is pressed. */
function onlineGames() {
  const list = h("div", { class: "slot" });
  async function load() {
    const [races, ranked] = await Promise.all([openRaces(), unfinishedRanked()]);
    list.append(
      ...races.map(({ id }) => wayBack(`#/match/${id}`, t("race.open"))),
      ...ranked.map(({ id, mode }) =>
        linkCard(
          `#/match/${id}`,
          badge(4, icon("trophy")),
          t("ranked.return", { size: sizeText(mode) }),
          t("race.open"),
        ),
      ),
    );
  }
  // With the server away, none of them could be played.
  load().catch(() => {});
  return list;
}

/** @param {HTMLElement} root */
export function mount(root) {
  const pitch = t(hasServer ? "compete.pitch" : "compete.pitchHere");
  root.append(
    column(
      "compete",
      heading(t("nav.compete")),
      ...pausedRaces().map(pausedCard),
      linkCard("#/compete/race", badge(8, icon("flag")), t("compete.race"), pitch),
      hasServer &&
        linkCard("#/compete/daily", badge(5, icon("board")), t("daily.today"), t("daily.pitch")),
      hasServer &&
        linkCard("#/compete/ranked", badge(6, icon("trophy")), t("ranked"), t("ranked.pitch")),
      hasServer && linkCard("#/room", badge(10, icon("people")), t("room.title"), t("room.pitch")),
      onlineGames(),
      myRooms(false),
      hasServer && youCard(),
    ),
  );
}

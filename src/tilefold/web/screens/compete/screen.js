// The ways to play against others.

import { t } from "../../services/messages.js";
import { addressOf } from "../../services/navigation.js";
import { storedPlayer } from "../../services/player.js";
import { RIVALS } from "../../services/race-terms.js";
import { hasServer } from "../../services/site.js";
import { readForTab } from "../../services/storage/tab-storage.js";
import { h } from "../../widgets/dom.js";
import { icon } from "../../widgets/icons.js";
import { badge, column, heading } from "../../widgets/layout.js";
import { dailyCard, linkCard } from "../../widgets/link-card.js";
import { myRooms } from "../../widgets/my-rooms.js";
import { youCard } from "../../widgets/you-card.js";

/** @type {Record<string, [number, import("../../widgets/icons.js").IconName]>} */
const BADGES = { online: [7, "link"], local: [8, "people"], computer: [9, "computer"] };

/** @param {HTMLElement} root */
export function mount(root) {
  const player = storedPlayer();
  const paused = readForTab("race");
  const races = RIVALS.map((rival) =>
    linkCard(
      addressOf("/compete/race", { rival }),
      badge(BADGES[rival][0], icon(BADGES[rival][1])),
      t(`compete.${rival}`),
      t(`versus.${rival}.help`),
    ),
  );
  /** @param {string} href @param {string} why */
  const wayBack = (href, why) => linkCard(href, badge(4, icon("flag")), t("race.return"), t(why));

  root.append(
    column(
      "compete",
      heading(t("nav.compete")),
      hasServer && player?.race && wayBack(`#/match/${player.race}`, "race.open"),
      paused && !paused.result && wayBack(paused.address, "race.waits"),
      hasServer && dailyCard(Boolean(player)),
      hasServer &&
        linkCard("#/compete/ranked", badge(6, icon("trophy")), t("ranked"), t("ranked.pitch")),
      h("h2", {}, t("compete.races")),
      hasServer && linkCard("#/room", badge(10, icon("people")), t("room.title"), t("room.pitch")),
      ...races,
      myRooms(false),
      hasServer && youCard(),
    ),
  );
}

// The ways to play against others.

import { lastRoom } from "../../services/last-room.js";
import { t } from "../../services/messages.js";
import { addressOf } from "../../services/navigation.js";
import { storedPlayer } from "../../services/player.js";
import { RIVALS } from "../../services/race-terms.js";
import { hasServer } from "../../services/site.js";
import { readForTab } from "../../services/storage/tab-storage.js";
import { h } from "../../widgets/dom.js";
import { icon } from "../../widgets/icons.js";
import { column, heading } from "../../widgets/layout.js";
import { dailyCard, linkCard } from "../../widgets/link-card.js";

/** @import {IconName} from "../../widgets/icons.js" */

/** @type {Record<string, [IconName, number]>} */
const BADGES = { online: ["link", 7], local: ["people", 8], computer: ["computer", 9] };

/** @param {IconName} name @param {number} rank of the tile whose colour it takes */
const badge = (name, rank) => h("span", { class: `badge folded rank-${rank}` }, icon(name));

/** @param {HTMLElement} root */
export function mount(root) {
  const player = storedPlayer();
  const room = hasServer && lastRoom();
  const paused = readForTab("race");
  const races = RIVALS.map((rival) =>
    linkCard(
      addressOf("/compete/race", { rival }),
      badge(...BADGES[rival]),
      t(`compete.${rival}`),
      t(`versus.${rival}.help`),
    ),
  );
  /** @param {string} href @param {string} why */
  const wayBack = (href, why) => linkCard(href, badge("flag", 4), t("race.return"), t(why));

  root.append(
    column(
      "compete",
      heading(t("nav.compete")),
      hasServer &&
        player?.race &&
        wayBack(`#/match/${encodeURIComponent(player.race)}`, "race.open"),
      paused && !paused.result && wayBack(paused.address, "race.waits"),
      room &&
        linkCard(
          `#/room/${encodeURIComponent(room)}`,
          badge("people", 4),
          t("room.return"),
          t("room.returnWhy"),
        ),
      hasServer && dailyCard(Boolean(player)),
      hasServer && linkCard("#/compete/ranked", badge("trophy", 6), t("ranked"), t("ranked.pitch")),
      h("h2", {}, t("compete.races")),
      hasServer && linkCard("#/room", badge("people", 10), t("room.title"), t("room.pitch")),
      ...races,
      hasServer && h("h2", {}, t("race.you")),
      hasServer &&
        linkCard("#/compete/identity", badge("edit", 3), t("identity"), t("identity.pitch")),
    ),
  );
}

// The top of the screens under My games.

import { t } from "../services/messages.js";
import { h } from "./dom.js";
import { heading } from "./layout.js";

/** @param {string} current its address */
export function gamesHeader(current) {
  const links = Object.entries({ "#/games": "games", "#/games/statistics": "statistics" }).map(
    ([href, name]) => h("a", { href, "aria-current": href === current && "page" }, t(name)),
  );
  return [heading(t("nav.games")), h("div", { class: "sections" }, ...links)];
}

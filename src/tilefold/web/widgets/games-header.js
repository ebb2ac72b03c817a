// The top of the screens under My games.

import { t } from "../services/messages.js";
import { heading, sectionLinks } from "./layout.js";

/** @param {string} current its address */
export const gamesHeader = (current) => [
  heading(t("nav.games")),
  sectionLinks(
    [
      ["#/games", t("games")],
      ["#/games/statistics", t("statistics")],
    ],
    current,
  ),
];

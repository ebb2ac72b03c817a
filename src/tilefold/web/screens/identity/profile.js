// An identity in a few words.

import { number, t } from "../../services/messages.js";
import { h } from "../../widgets/dom.js";

/** @param {import("../../services/player.js").Profile} profile */
export const profileLabel = ({ nickname, games, banned }) =>
  h(
    "div",
    { class: "profile" },
    h("b", {}, nickname ? h("bdi", {}, nickname) : t("identity.nameless")),
    h(
      "span",
      { class: "note" },
      banned ? t("identity.banned") : t("identity.games", { count: games, games: number(games) }),
    ),
  );

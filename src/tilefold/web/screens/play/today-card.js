// The Today card as a first visit sees it. today.js fills in how a player stands.

import { loadPart } from "../../services/loading.js";
import { t } from "../../services/messages.js";
import { hasServer } from "../../services/site.js";
import { keysFrom } from "../../services/storage/local.js";
import { isBlank } from "../../services/storage/saved-game.js";
import { h } from "../../widgets/dom.js";
import { icon } from "../../widgets/icons.js";
import { badgeCard } from "../../widgets/link-card.js";

/** @param {import("../../services/session.js").Session} session @param {AbortSignal} signal */
export function todayCard(session, signal) {
  const days = h("p", { class: "note" });
  const list = h(
    "div",
    {},
    hasServer && badgeCard("#/compete/daily", 5, icon("board"), t("daily"), t("daily.pitch")),
    badgeCard("#/learn/daily", 7, icon("learn"), t("puzzle.daily"), t("today.puzzle")),
  );
  let isAsked = false;
  function fillIn() {
    if (isAsked) return;
    isAsked = true;
    // If it cannot be loaded, the two links still work.
    loadPart(import("./today.js")).then(
      ({ showToday }) => showToday(days, list, signal),
      () => {},
    );
  }
  // A first visit stores only its game and the bookmark, and has nothing to fill in.
  if (isBlank(session) && keysFrom("").length <= 2) session.listeners.add(fillIn, signal);
  else fillIn();
  const header = h("header", {}, h("h2", {}, t("today")), days);
  return h("section", { class: "card today" }, header, list);
}

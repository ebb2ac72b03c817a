// A card that leads somewhere: a picture, a title and a line under it.

import { t } from "../services/messages.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @param {string} href @param {Element} picture @param {string} title @param {string} text */
export function linkCard(href, picture, title, text) {
  const detail = h("span", { class: "note" }, text);
  const words = h("span", {}, h("b", {}, title), detail);
  return Object.assign(h("a", { href, class: "card link-card" }, picture, words, icon("forward")), {
    detail,
  });
}

/** The daily challenge. A player who has been online is told how they stand. @param {boolean} known */
export function dailyCard(known) {
  const day = String(new Date().getUTCDate());
  const picture = h("span", { class: "badge folded rank-5", "aria-hidden": "true" }, day);
  const element = linkCard("#/compete/daily", picture, t("daily.today"), t("daily.pitch"));
  if (known) {
    import("./daily-summary.js")
      .then(({ keepDailySummary }) => keepDailySummary(element.detail, picture))
      // The card does without its summary.
      .catch(() => {});
  }
  return element;
}

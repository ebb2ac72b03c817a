// Above the board: the scores, the rules, and a menu of what else can be done with this game.

import { isolate, t } from "../../services/messages.js";
import { rulesText } from "../../services/rules-text.js";
import { changeSettings, settings } from "../../services/storage/settings.js";
import { look, slideTime } from "../../widgets/appearance.js";
import { button, iconButton, linkButton } from "../../widgets/buttons.js";
import { h, setDigits, setShown, setText } from "../../widgets/dom.js";
import { icon } from "../../widgets/icons.js";
import { animate } from "../../widgets/motion.js";

/** @import {Session} from "../../services/session.js" */

const RISE = [
  { transform: "translateY(4px)", opacity: 1, easing: "ease-in" },
  { transform: "translateY(-6px)", opacity: 0 },
];

/** @param {Session} session @param {() => void} startAutoplay @param {AbortSignal} signal */
export function topBar(session, startAutoplay, signal) {
  const score = h("span", { id: "score", class: "digits" });
  const gain = h("span", { id: "gain", "aria-hidden": "true" });
  const best = h("span", { id: "best", class: "digits" });
  const bestName = h("dt");
  const bestBox = h("div", { class: "best" }, bestName, h("dd", {}, best));
  const rules = h("span");
  const scores = h(
    "dl",
    { class: "scores" },
    h("div", {}, h("dt", {}, t("score"), gain), h("dd", {}, score)),
    bestBox,
  );
  const element = h(
    "header",
    {},
    h("h1", { class: "brand" }, "Tilefold"),
    scores,
    h(
      "div",
      { class: "tools" },
      h(
        "a",
        { id: "rules", href: "#/rules", class: "button", title: t("rules") },
        h("span", { class: "unseen" }, t("rules")),
        rules,
        icon("down"),
      ),
      menu(session, startAutoplay, signal),
    ),
  );

  let digits = 0;
  return Object.assign(element, {
    showGame: () => setText(rules, rulesText(session.game.rules)),
    showScores() {
      const { game, hasNewBest, isCoached, best: bestScore } = session;
      setDigits(score, game.score);
      setDigits(best, bestScore);
      setText(bestName, t(isCoached ? "coached.best" : hasNewBest ? "best.new" : "best"));
      bestBox.classList.toggle("new", hasNewBest);
      const length = Math.max(5, String(Math.max(game.score, bestScore)).length);
      if (length !== digits) scores.style.setProperty("--digits", String(length));
      digits = length;
    },
    /** @param {number} points */
    showGain(points) {
      if (!slideTime) return;
      setText(gain, isolate(`+${points}`));
      animate(gain, RISE, 5 * slideTime);
    },
    cheerBest() {
      if (slideTime)
        bestBox.animate({ scale: [1, 1.25, 1] }, { duration: 5 * slideTime, easing: "ease-out" });
    },
  });
}

/** @param {Session} session @param {() => void} startAutoplay @param {AbortSignal} signal */
function menu(session, startAutoplay, signal) {
  const review = linkButton(t("menu.review"), "", { icon: "review" });
  const share = linkButton(t("share"), "", { icon: "share" });
  const legend = button("", () => changeSettings({ legend: !settings.legend }), { icon: "board" });
  const legendText = legend.appendChild(h("span"));
  const list = h(
    "div",
    { class: "menu card", hidden: "" },
    button(t("menu.autoplay"), startAutoplay, { icon: "play" }),
    review,
    share,
    linkButton(t("analysis"), "#/analysis", { icon: "edit" }),
    legend,
  );
  const opener = iconButton("more", t("menu"), () => setOpen(list.hasAttribute("hidden")));
  opener.id = "menu";
  opener.ariaExpanded = "false";

  /** @param {boolean} open */
  function setOpen(open) {
    if (open !== list.hasAttribute("hidden")) return;
    review.href = `#/games/${session.id}/review`;
    share.href = `#/games/${session.id}/share`;
    setShown(review, session.game.played);
    setShown(legend, look.faces?.size);
    // These words come with the look, not with the first screen.
    if (look.faces) setText(legendText, t(settings.legend ? "legend.hide" : "legend.show"));
    setShown(list, open);
    opener.ariaExpanded = String(open);
    if (open) addEventListener("keydown", closeOnEscape, { signal });
    else removeEventListener("keydown", closeOnEscape);
  }
  /** @param {KeyboardEvent} event */
  function closeOnEscape({ key }) {
    if (key !== "Escape") return;
    setOpen(false);
    opener.focus();
  }
  addEventListener(
    "click",
    ({ target }) => opener.contains(/** @type {Node} */ (target)) || setOpen(false),
    { signal },
  );
  session.listeners.add(
    ({ kind }) => ["autoplay", "background"].includes(kind) || setOpen(false),
    signal,
  );
  return h("div", { class: "menu-holder" }, opener, list);
}

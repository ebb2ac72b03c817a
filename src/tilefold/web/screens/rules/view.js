// The cards of the ways to play.

import { number, sentences, t } from "../../services/messages.js";
import { go } from "../../services/navigation.js";
import { settings } from "../../services/storage/settings.js";
import { followAppearance, look } from "../../widgets/appearance.js";
import { NUMBERS } from "../../widgets/board.js";
import { BoardPicture } from "../../widgets/board-box.js";
import { fill, h, setShown, setText } from "../../widgets/dom.js";
import { icon } from "../../widgets/icons.js";
import { column, heading } from "../../widgets/layout.js";
import { dynasties } from "../../widgets/looks/looks.js";
import { powerUpIcon } from "../../widgets/power-up-icons.js";

/** @import {Way, Ways} from "./ways.js" */

/** The look that a tap on the card leads to. @param {Way} way */
function lookOf({ id }) {
  if (id === "dynasties") return dynasties();
  return id === "classic" && settings.look === "dynasties" ? NUMBERS : look;
}

/** @param {Ways} ways @param {Way} way */
function wayCard(ways, way) {
  const picture = new BoardPicture(way.board);
  if (way.id === "power-ups") {
    picture.frame.append(
      h("span", { class: "emblems" }, icon("undo"), powerUpIcon("swap"), powerUpIcon("remove")),
    );
  }
  const [bestText, waitingText] = [h("span"), h("span", { class: "waiting" })];
  function play() {
    ways.choose(way);
    go("#/");
  }
  const element = h(
    "button",
    { type: "button", class: "card way", "data-way": way.id, onclick: play },
    picture.element,
    h("b", {}, way.name),
    h("span", { class: "note" }, way.pitch),
    h("span", { class: "standing" }, bestText, waitingText),
  );

  function show() {
    const { best, coachedBest, waiting } = ways.progressIn(way);
    picture.view.restyle({ look: lookOf(way), duration: 0 });
    const coached = coachedBest > 0 && t("rules.coachedBest", { score: number(coachedBest) });
    setText(bestText, sentences(t("rules.best", { score: number(best) }), coached));
    setText(waitingText, waiting ? t("rules.inProgress", { score: number(waiting.score) }) : "");
    setShown(waitingText, waiting);
  }
  return Object.assign(element, { show });
}

/** @param {Ways} ways @param {AbortSignal} signal */
export function waysView(ways, signal) {
  const cardsOf = (/** @type {Way[]} */ list) => list.map((way) => wayCard(ways, way));
  const [main, layouts] = [cardsOf(ways.main), cardsOf(ways.layouts)];
  const own = h(
    "a",
    { class: "button card way", href: "#/rules/own" },
    h("span", { class: "board-box blank" }, icon("settings")),
    h("b", {}, t("way.own")),
    h("span", { class: "note" }, t("way.own.pitch")),
  );
  const othersTitle = h("h2", {}, t("way.others"));
  const othersList = h("div", { class: "ways" });

  function show() {
    const others = cardsOf(ways.others);
    fill(othersList, ...others);
    for (const part of [othersTitle, othersList]) setShown(part, others.length);
    for (const card of [...main, ...others, ...layouts]) card.show();
  }

  ways.listeners.add(show, signal);
  followAppearance(show, signal);
  return column(
    "rules",
    heading(t("rules"), "#/"),
    h("div", { class: "ways" }, ...main, own),
    othersTitle,
    othersList,
    h("h2", {}, t("way.layouts")),
    h("div", { class: "ways" }, ...layouts),
  );
}

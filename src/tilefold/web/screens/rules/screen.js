// The ways to play, as cards. One tap plays, and each way keeps its own game and best score.

import { parseBoard } from "../../core/board.js";
import { makeRules, rulesKey, shapeOf } from "../../core/rules.js";
import { LAYOUTS, layoutText } from "../../services/layouts.js";
import { number, t } from "../../services/messages.js";
import { go } from "../../services/navigation.js";
import { rulesText } from "../../services/rules-text.js";
import { activeGames } from "../../services/storage/active-games.js";
import { bestScore } from "../../services/storage/bests.js";
import { bestKey } from "../../services/storage/saved-game.js";
import { changeSettings, settings } from "../../services/storage/settings.js";
import { followAppearance, look } from "../../widgets/appearance.js";
import { NUMBERS } from "../../widgets/board.js";
import { BoardPicture } from "../../widgets/board-box.js";
import { fill, h } from "../../widgets/dom.js";
import { icon } from "../../widgets/icons.js";
import { column, heading } from "../../widgets/layout.js";
import { dynasties } from "../../widgets/looks/looks.js";
import { powerUpIcon } from "../../widgets/power-up-icons.js";
import { mountOwnRules } from "./own.js";

/** @import {Rules} from "../../core/rules.js" */
/** @import {Board} from "../../core/board.js" */
/** @typedef {{name: string, pitch: string, rules: Rules, board: Board, id?: string}} Way */

/** Each card's id, its choices, and its picture. @type {[string, object, string][]} */
const WAYS = [
  ["classic", {}, "0,0,0,2/0,0,4,8/2,16,32,64/1024,512,256,128"],
  ["power-ups", { power_ups: true }, "0,0,0,0/0,0,0,0/8,128,16,2/512,4,64,32"],
  ["big", { size: "5x5" }, "0,0,0,2,0/0,0,0,0,0/2,0,0,4,2/4,8,16,32,64/2048,1024,512,256,128"],
  ["small", { size: "3x3" }, "0,0,2/4,8,16/128,64,32"],
  ["hexagon", { size: "hex3" }, "0,0,2/0,0,0,0/2,4,0,0,0/8,16,32,4/256,128,64"],
  ["blocks", LAYOUTS[0].rules, "0,0,0,2/4,x,0,0/8,2,4,0/128,64,32,16"],
  ["tough", { dealer: "tough" }, "0,0,0,0/2,0,4,0/64,2,32,2/2,512,256,128"],
  ["dynasties", {}, "0,0,0,2/0,0,4,8/2,16,32,64/1024,512,256,128"],
];

/** Shows off a layout with a few tiles in its last open cells. @param {Rules} rules @returns {Board} */
function sampleBoard(rules) {
  const shape = shapeOf(rules);
  const fromLast = [...shape.openCells].reverse();
  return {
    shape,
    cells: shape.places.map((_, cell) => [16, 32, 64, 8, 2][fromLast.indexOf(cell)] ?? 0),
  };
}

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export function mount(root, params, signal) {
  const { session, parts, query } = params;
  if (parts[0] || query.has("size")) return mountOwnRules(root, params, signal);

  /** @param {Way} way */
  function play({ id, rules }) {
    // Dynasties is the classic game in another look, so those two cards choose the look.
    if (id === "dynasties") changeSettings({ look: id });
    if (id === "classic" && settings.look === "dynasties") changeSettings({ look: "numbers" });
    session.switchTo(rules);
    go("#/");
  }

  /** @param {Way} way */
  function card(way) {
    const { id, name, pitch, rules, board } = way;
    const picture = new BoardPicture(board);
    const isPlain = id === "classic" && settings.look === "dynasties";
    const ownLook = id === "dynasties" ? dynasties() : isPlain ? NUMBERS : look;
    picture.view.restyle({ look: ownLook, duration: 0 });
    if (id === "power-ups") {
      picture.frame.append(
        h("span", { class: "emblems" }, icon("undo"), powerUpIcon("swap"), powerUpIcon("remove")),
      );
    }
    const best = bestScore(bestKey(rules, false));
    const waiting = session.gameUnder(rules);
    return h(
      "button",
      { type: "button", class: "card way", "data-way": id, onclick: () => play(way) },
      picture.element,
      h("b", {}, name),
      h("span", { class: "note" }, pitch),
      h(
        "span",
        { class: "standing" },
        h("span", {}, t("rules.best", { score: number(best) })),
        waiting &&
          h("span", { class: "waiting" }, t("rules.inProgress", { score: number(waiting.score) })),
      ),
    );
  }

  /** @type {Way[]} */
  const ways = WAYS.map(([id, choices, picture]) => {
    const rules = /** @type {Rules} */ (makeRules(choices));
    const board = /** @type {Board} */ (parseBoard(picture));
    return {
      id,
      rules,
      board,
      name: t(`way.${id}`),
      pitch: t(`way.${id}.pitch`, { goal: rules.goal }),
    };
  });
  /** @type {Way[]} */
  const layouts = LAYOUTS.slice(1).map(({ name, rules }) => ({
    rules,
    board: sampleBoard(rules),
    name: t(`layout.${name}`),
    pitch: t("way.reach", { goal: rules.goal }),
  }));
  const own = h(
    "a",
    { class: "button card way", href: "#/rules/own" },
    h("span", { class: "board-box blank" }, icon("settings")),
    h("b", {}, t("way.own")),
    h("span", { class: "note" }, t("way.own.pitch")),
  );

  /** Games that wait under rules which have no card. @returns {Way[]} */
  function otherWays() {
    const all = new Map(activeGames().map(({ game }) => [rulesKey(game.rules), game.rules]));
    for (const { rules } of [...ways, ...layouts]) all.delete(rulesKey(rules));
    return [...all.values()].flatMap((rules) => {
      const board = session.gameUnder(rules)?.board;
      return board ? { rules, board, name: rulesText(rules), pitch: layoutText(rules) } : [];
    });
  }

  const [main, more, others] = [0, 1, 2].map(() => h("div", { class: "ways" }));
  const othersTitle = h("h2", {}, t("way.others"));
  function show() {
    fill(main, ...ways.map(card), own);
    fill(others, ...otherWays().map(card));
    othersTitle.hidden = others.hidden = !others.children.length;
    fill(more, ...layouts.map(card));
  }
  const moreTitle = h("h2", {}, t("way.layouts"));
  root.append(
    column("rules", heading(t("rules"), "#/"), main, othersTitle, others, moreTitle, more),
  );
  session.listeners.add(show, signal);
  followAppearance(show, signal);
}

// The ways to play that have a card, with the best score and the waiting game of each.

import { parseBoard } from "../../core/board.js";
import { makeRules, rulesKey, shapeOf } from "../../core/rules.js";
import { LAYOUTS, layoutText } from "../../services/layouts.js";
import { t } from "../../services/messages.js";
import { rulesText } from "../../services/rules-text.js";
import { activeGames } from "../../services/storage/active-games.js";
import { bestScore } from "../../services/storage/bests.js";
import { bestKey } from "../../services/storage/saved-game.js";
import { changeSettings, settings } from "../../services/storage/settings.js";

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

/** A layout with a few tiles in its last open cells. @param {Rules} rules @returns {Board} */
function sampleBoard(rules) {
  const shape = shapeOf(rules);
  const fromLast = [...shape.openCells].reverse();
  return {
    shape,
    cells: shape.places.map((_, cell) => [16, 32, 64, 8, 2][fromLast.indexOf(cell)] ?? 0),
  };
}

export class Ways {
  /** @type {Way[]} */
  main = WAYS.map(([id, choices, picture]) => {
    const rules = /** @type {Rules} */ (makeRules(choices));
    const board = /** @type {Board} */ (parseBoard(picture));
    const pitch = t(`way.${id}.pitch`, { goal: rules.goal });
    return { id, rules, board, name: t(`way.${id}`), pitch };
  });
  /** The first layout is among the main ways. @type {Way[]} */
  layouts = LAYOUTS.slice(1).map(({ name, rules }) => ({
    rules,
    board: sampleBoard(rules),
    name: t(`layout.${name}`),
    pitch: t("way.reach", { goal: rules.goal }),
  }));
  #session;

  /** @param {import("../../services/session.js").Session} session */
  constructor(session) {
    this.#session = session;
    this.listeners = session.listeners;
  }

  /** Games that wait under any other rules. @returns {Way[]} */
  get others() {
    const all = new Map(activeGames().map(({ game }) => [rulesKey(game.rules), game.rules]));
    for (const { rules } of [...this.main, ...this.layouts]) all.delete(rulesKey(rules));
    return [...all.values()].flatMap((rules) => {
      const board = this.#session.gameUnder(rules)?.board;
      return board ? { rules, board, name: rulesText(rules), pitch: layoutText(rules) } : [];
    });
  }

  /** @param {Way} way */
  progressIn({ rules }) {
    const [best, coachedBest] = [false, true].map((kind) => bestScore(bestKey(rules, kind)));
    return { best, coachedBest, waiting: this.#session.gameUnder(rules) };
  }

  /** @param {Way} way */
  choose({ id, rules }) {
    // Dynasties is the classic game in another look, so those two cards choose the look.
    if (id === "dynasties") changeSettings({ look: id });
    if (id === "classic" && settings.look === "dynasties") changeSettings({ look: "numbers" });
    this.#session.switchTo(rules);
  }
}

// Choosing the board and rules. Each set of rules has its own game and best score.

import { Game } from "../core/game.js";
import { rulesKey } from "../core/rules.js";
import { loadBests, loadBookmarks, loadGame } from "../storage/desk.js";
import { button, h, number, redraw } from "../ui/controls.js";
import { t } from "../ui/messages.js";
import { Preview } from "../ui/preview.js";
import { rulesText } from "../ui/rules-text.js";
import { openPositionEditor } from "./position-editor.js";
import { highestTile, rulesForm } from "./rules-form.js";

/** @param {import("./choices.js").Tab} tab */
export function boardTab({ screen, dialog, panel }) {
  const preview = new Preview(screen.look);

  /** @param {import("../core/rules.js").Rules} rules */
  function show(rules) {
    const key = rulesKey(rules);
    const game = loadGame(loadBookmarks().byRules[key] ?? "")?.game;
    const going = game?.turns.length && !game.over;
    preview.show((game && !game.over ? game : new Game(rules, { seed: 0 })).board);
    const facts = h(
      "div",
      {},
      h("h3", {}, rulesText(rules)),
      h("p", {}, t("rules.best", { score: number(loadBests()[key] ?? 0) })),
      h("p", {}, going ? t("rules.inProgress", { score: number(game.score) }) : t("rules.fresh")),
    );
    redraw(panel, h("div", { class: "beside" }, preview.element, facts), ...rulesForm(rules, show));
    dialog.say(Number(rules.goal) > highestTile(rules) ? t("rules.outOfReach") : "");
    const play = () => {
      dialog.close();
      screen.session.switchTo(rules);
    };
    dialog.footer.replaceChildren(
      button(t("menu.editor"), () => openPositionEditor(screen, rules)),
      button(t(going ? "resume" : "play"), play, "primary"),
    );
  }
  show(screen.session.game.rules);
}

// The form for board and rules, with a preview.

import { Game } from "../../core/game.js";
import { makeRules } from "../../core/rules.js";
import { number, percent, sentences, t } from "../../services/messages.js";
import { addressOf, go } from "../../services/navigation.js";
import { rulesText } from "../../services/rules-text.js";
import { BoardPicture } from "../../widgets/board-box.js";
import { button, buttonRow, linkButton, PRIMARY } from "../../widgets/buttons.js";
import { chips, toggle } from "../../widgets/controls.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { card, column, heading, note } from "../../widgets/layout.js";
import { changed, highestTile, rulesForm } from "../../widgets/rules-form.js";

/** @import {Rules} from "../../core/rules.js" */

const FOUR_CHANCES = [0, 0.1, 0.5];

/** @param {import("./rules-choice.js").RulesChoice} choice @param {AbortSignal} signal */
export function ownRulesView(choice, signal) {
  const choose = (/** @type {Rules} */ rules) => choice.choose(rules);
  function play() {
    choice.play();
    go("#/");
  }

  const picture = new BoardPicture();
  const name = h("h2");
  const [best, progress, kept] = [note(), note(), note()];
  const warning = h("p", { class: "status bad", role: "status" });
  const form = rulesForm(choose);
  const fours = chips(
    t("fourChance"),
    [...new Set([...FOUR_CHANCES, choice.rules.four_chance])].map((chance) => [
      chance,
      chance ? percent(chance) : t("fourChance.none"),
    ]),
    (four_chance) => choose({ ...choice.rules, four_chance }),
  );
  const powerUps = toggle(t("way.power-ups"), (power_ups) =>
    choose(/** @type {Rules} */ (makeRules({ ...choice.rules, power_ups }))),
  );
  const tough = toggle(t("rules.tough"), (on) =>
    choose(changed(choice.rules, { dealer: on ? "tough" : "random" })),
  );
  const editor = linkButton(t("menu.editor"), "");
  const start = button("", play, PRIMARY);

  function show() {
    const { rules, bests, gameToResume: game, gameToLeave: left } = choice;
    picture.show((game ?? new Game(rules, { seed: 0 })).board);
    setText(name, rulesText(rules));
    setText(
      best,
      sentences(
        t("rules.best", { score: number(bests.unaided) }),
        bests.coached > 0 && t("rules.coachedBest", { score: number(bests.coached) }),
      ),
    );
    setText(
      progress,
      game?.played ? t("rules.inProgress", { score: number(game.score) }) : t("rules.fresh"),
    );
    setText(start, t(game?.played ? "resume" : "play"));
    setText(warning, Number(rules.goal) > highestTile(rules) ? t("rules.outOfReach") : "");
    if (left)
      setText(kept, t("rules.kept", { rules: rulesText(left.rules), score: number(left.score) }));
    setShown(kept, left);
    editor.href = addressOf("/analysis", { ...rules, edit: 1 });
    form.show(rules);
    fours.show(rules.four_chance);
    powerUps.input.checked = Boolean(rules.power_ups);
    tough.input.checked = Boolean(rules.dealer);
  }

  choice.listeners.add(show, signal);
  show();
  return column(
    "rules",
    heading(t("way.own"), "#/rules"),
    h("div", { class: "card beside" }, picture.element, h("div", {}, name, best, progress)),
    card(form, fours),
    h("div", { class: "card toggles" }, powerUps, tough),
    h("div", { class: "foot" }, warning, kept, buttonRow(editor, start)),
  );
}

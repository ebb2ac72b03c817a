// The full form, for any mix of board and rules.

import { Game } from "../../core/game.js";
import { makeRules, rulesKey } from "../../core/rules.js";
import { number, percent, sentences, t } from "../../services/messages.js";
import { addressOf, go, rememberAddress } from "../../services/navigation.js";
import { rulesFrom } from "../../services/rules-address.js";
import { rulesText } from "../../services/rules-text.js";
import { bestScore } from "../../services/storage/bests.js";
import { bestKey } from "../../services/storage/saved-game.js";
import { BoardPicture } from "../../widgets/board-box.js";
import { button, buttonRow, linkButton, PRIMARY } from "../../widgets/buttons.js";
import { chips, toggle } from "../../widgets/controls.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { card, column, heading, note } from "../../widgets/layout.js";
import { changed, highestTile, rulesForm } from "../../widgets/rules-form.js";

/** @import {Rules} from "../../core/rules.js" */

const FOUR_CHANCES = [0, 0.1, 0.5];

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export function mountOwnRules(root, { session, query }, signal) {
  let rules = rulesFrom(query) ?? session.game.rules;

  /** @param {Rules} chosen */
  function choose(chosen) {
    rules = chosen;
    rememberAddress(addressOf("/rules/own", rules));
    show();
  }
  function play() {
    session.switchTo(rules);
    go("#/");
  }

  const picture = new BoardPicture();
  const name = h("h2");
  const [best, progress, kept] = [note(), note(), note()];
  const warning = h("p", { class: "status bad", role: "status" });
  const form = rulesForm(choose);
  const fours = chips(
    t("fourChance"),
    [...new Set([...FOUR_CHANCES, rules.four_chance])].map((chance) => [
      chance,
      chance ? percent(chance) : t("fourChance.none"),
    ]),
    (four_chance) => choose({ ...rules, four_chance }),
  );
  const powerUps = toggle(t("way.power-ups"), (power_ups) =>
    choose(/** @type {Rules} */ (makeRules({ ...rules, power_ups }))),
  );
  const tough = toggle(t("rules.tough"), (on) =>
    choose(changed(rules, { dealer: on ? "tough" : "random" })),
  );
  const editor = linkButton(t("menu.editor"), "");
  const start = button("", play, PRIMARY);

  function show() {
    const current = session.game;
    const same = rulesKey(rules) === rulesKey(current.rules);
    const game = session.gameUnder(rules);
    picture.show((game ?? new Game(rules, { seed: 0 })).board);
    setText(name, rulesText(rules));
    const [unaided, coached] = [false, true].map((kind) => bestScore(bestKey(rules, kind)));
    setText(
      best,
      sentences(
        t("rules.best", { score: number(unaided) }),
        coached > 0 && t("rules.coachedBest", { score: number(coached) }),
      ),
    );
    setText(
      progress,
      game?.played ? t("rules.inProgress", { score: number(game.score) }) : t("rules.fresh"),
    );
    setText(start, t(game?.played ? "resume" : "play"));
    setText(warning, Number(rules.goal) > highestTile(rules) ? t("rules.outOfReach") : "");
    setText(
      kept,
      t("rules.kept", { rules: rulesText(current.rules), score: number(current.score) }),
    );
    setShown(kept, !same && current.played && !current.over);
    editor.href = addressOf("/analysis", { ...rules, edit: 1 });
    form.show(rules);
    fours.show(rules.four_chance);
    powerUps.input.checked = Boolean(rules.power_ups);
    tough.input.checked = Boolean(rules.dealer);
  }

  root.append(
    column(
      "rules",
      heading(t("way.own"), "#/rules"),
      h("div", { class: "card beside" }, picture.element, h("div", {}, name, best, progress)),
      card(form, fours),
      h("div", { class: "card toggles" }, powerUps, tough),
      h("div", { class: "foot" }, warning, kept, buttonRow(editor, start)),
    ),
  );
  session.listeners.add(show, signal);
  show();
}

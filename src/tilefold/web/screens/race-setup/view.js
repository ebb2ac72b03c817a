// Draws the choice of opponent and terms.

import { t } from "../../services/messages.js";
import { go } from "../../services/navigation.js";
import { OPPONENTS } from "../../services/race-terms.js";
import { button, buttonRow, PRIMARY } from "../../widgets/buttons.js";
import { chips } from "../../widgets/controls.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { card, column, heading, note } from "../../widgets/layout.js";
import { termsForm } from "../../widgets/terms-form.js";
import { ladder } from "./ladder.js";

/** @param {import("./choice.js").RaceChoice} choice @param {AbortSignal} signal */
export function setupView(choice, signal) {
  const opponents = chips(
    t("versus.opponent"),
    OPPONENTS.map((name) => [name, t(`compete.${name}`)]),
    (rival) => choice.chooseOpponent(rival),
  );
  opponents.classList.add("opponents");
  const help = note();
  const rivals = ladder((level) => choice.change({ level }));
  const form = termsForm((terms) => choice.change(terms));
  const termsCard = card(form, note(t("versus.rules")));
  const start = button(t("versus.start"), () => go(choice.raceAddress), PRIMARY);

  function show() {
    const { rival, level } = choice.terms;
    opponents.show(rival);
    setText(help, t(`versus.${rival}.help`));
    setShown(rivals, rival === "computer");
    rivals.show(level);
    setShown(termsCard, rival !== "anyone");
    form.show(choice.terms, rival !== "local");
  }

  choice.listeners.add(show, signal);
  show();
  return column(
    "race-setup",
    heading(t("compete.race"), "#/compete"),
    card(opponents, help, rivals),
    termsCard,
    h("div", { class: "foot" }, buttonRow(start)),
  );
}

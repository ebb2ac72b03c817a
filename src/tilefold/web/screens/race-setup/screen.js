// Choosing the terms of a race.

import { t } from "../../services/messages.js";
import { go, rememberAddress } from "../../services/navigation.js";
import { COMPUTER_LEVELS, termsAddress, termsFrom } from "../../services/race-terms.js";
import { button, buttonRow, PRIMARY } from "../../widgets/buttons.js";
import { chips } from "../../widgets/controls.js";
import { h } from "../../widgets/dom.js";
import { card, column, heading, note } from "../../widgets/layout.js";
import { termsForm } from "../../widgets/terms-form.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params */
export function mount(root, { query }) {
  let terms = termsFrom(query);
  const { rival } = terms;
  const names = Object.keys(COMPUTER_LEVELS);
  const levels = chips(
    t("autoplay.level"),
    names.map((name) => [name, t(`rival.${name}`)]),
    (level) => show({ level }),
  );
  const form = termsForm(show);

  /** @param {Partial<typeof terms>} changes */
  function show(changes) {
    terms = { ...terms, ...changes };
    rememberAddress(termsAddress("/compete/race", terms));
    levels.show(terms.level);
    form.show(terms, rival !== "local");
  }

  const start = button(t("versus.start"), () => go(termsAddress("/race", terms)), PRIMARY);
  root.append(
    column(
      "race-setup",
      heading(t(`compete.${rival}`), "#/compete"),
      note(t("versus.rules", { help: t(`versus.${rival}.help`) })),
      card(rival === "computer" && levels, form),
      h("div", { class: "foot" }, buttonRow(start)),
    ),
  );
  show({});
}

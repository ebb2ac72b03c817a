// Choosing the opponent and the terms of a race.

import { highestOpen } from "../../services/ladder.js";
import { t } from "../../services/messages.js";
import { go, rememberAddress } from "../../services/navigation.js";
import { OPPONENTS, queryOf, termsAddress, termsFrom } from "../../services/race-terms.js";
import { button, buttonRow, PRIMARY } from "../../widgets/buttons.js";
import { chips } from "../../widgets/controls.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { card, column, heading, note } from "../../widgets/layout.js";
import { termsForm } from "../../widgets/terms-form.js";
import { challengeView } from "./challenge.js";
import { ladder } from "./ladder.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { query }, signal) {
  if (query.get("rival") === "recorded") {
    const view = await challengeView(query.get("game") ?? "");
    return signal.aborted || root.append(view);
  }
  if (!query.has("rival")) query.set("rival", OPPONENTS[0]);
  let terms = termsFrom(query);
  const opponents = chips(
    t("versus.opponent"),
    OPPONENTS.map((name) => [name, t(`compete.${name}`)]),
    // Read back from its address, which leaves out what that opponent cannot play.
    (rival) => show(termsFrom(queryOf(termsAddress("", { ...terms, rival })))),
  );
  opponents.classList.add("opponents");
  const help = note();
  const rivals = ladder((level) => show({ level }));
  const form = termsForm(show);
  const termsCard = card(form, note(t("versus.rules")));

  /** @param {Partial<typeof terms>} changes */
  function show(changes) {
    terms = { ...terms, ...changes };
    const { rival, level } = terms;
    rememberAddress(termsAddress("/compete/race", terms));
    opponents.show(rival);
    setText(help, t(`versus.${rival}.help`));
    setShown(rivals, rival === "computer");
    rivals.show(level);
    setShown(termsCard, rival !== "anyone");
    form.show(terms, rival !== "local");
  }

  const start = button(t("versus.start"), () => go(termsAddress("/race", terms)), PRIMARY);
  root.append(
    column(
      "race-setup",
      heading(t("compete.race"), "#/compete"),
      card(opponents, help, rivals),
      termsCard,
      h("div", { class: "foot" }, buttonRow(start)),
    ),
  );
  show({ level: Math.min(terms.level, highestOpen()) });
}

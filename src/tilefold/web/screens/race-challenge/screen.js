// What a challenge link opens: the terms of the race, before its clock starts.

import { clockText, t } from "../../services/messages.js";
import { recordedAddress, recordedRaceAt } from "../../services/recorded-race.js";
import { sizeText } from "../../services/rules-text.js";
import { buttonRow, linkButton, PRIMARY } from "../../widgets/buttons.js";
import { card, column, figures, heading, note } from "../../widgets/layout.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { query }, signal) {
  const reference = query.get("game") ?? "";
  const terms = await recordedRaceAt(reference);
  if (!signal.aborted) root.append(challengeView(reference, terms));
}

/** @param {string} reference @param {import("../../services/recorded-race.js").RecordedTerms} terms */
function challengeView(reference, { rules, seconds }) {
  const { size, blocks, goal } = rules;
  return column(
    "race-setup",
    heading(t("recorded.race"), "#/compete"),
    card(
      note(t("recorded.help")),
      figures([
        [t("size"), sizeText(size, blocks)],
        [t("goal"), goal === "endless" ? t("goal.endless") : String(goal)],
        [t("versus.clock"), clockText(seconds)],
      ]),
      buttonRow(linkButton(t("versus.start"), recordedAddress("/race", reference), PRIMARY)),
    ),
  );
}

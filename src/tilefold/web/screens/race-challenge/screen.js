// What a challenge link opens: the terms of the race, before its clock starts.

import { Game } from "../../core/game.js";
import { clockText, number, t } from "../../services/messages.js";
import { recordedAddress, recordedRaceAt } from "../../services/recorded-race.js";
import { sizeText } from "../../services/rules-text.js";
import { BoardPicture } from "../../widgets/board-box.js";
import { buttonRow, linkButton, PRIMARY } from "../../widgets/buttons.js";
import { h } from "../../widgets/dom.js";
import { card, column, figures, heading, note } from "../../widgets/layout.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { query }, signal) {
  const reference = query.get("game") ?? "";
  const terms = await recordedRaceAt(reference);
  if (!signal.aborted) root.append(challengeView(reference, terms));
}

/** @param {string} reference @param {import("../../services/recorded-race.js").RecordedTerms} terms */
function challengeView(reference, { rules, recordedRules, start, turns, seconds }) {
  const recording = new Game(recordedRules, start);
  for (const turn of turns) recording.play(turn);
  const { size, blocks, goal } = rules;
  return column(
    "race-challenge",
    heading(t("recorded.race"), "#/compete"),
    card(
      h("h2", {}, t(goal === "endless" ? "recorded.dareScore" : "recorded.dare", { goal })),
      new BoardPicture(recording.board).element,
      figures([
        [t("size"), sizeText(size, blocks)],
        [t("score"), number(recording.score)],
        [t("versus.clock"), clockText(seconds)],
      ]),
      note(t("recorded.help")),
      buttonRow(linkButton(t("versus.start"), recordedAddress("/race", reference), PRIMARY)),
    ),
  );
}

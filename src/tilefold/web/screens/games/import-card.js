// Importing games, and the way to where they are kept.

import { t } from "../../services/messages.js";
import { button, buttonRow, linkButton, QUIET } from "../../widgets/buttons.js";
import { field } from "../../widgets/controls.js";
import { h } from "../../widgets/dom.js";
import { filePicker } from "../../widgets/file-controls.js";
import { importFiles } from "../../widgets/import-files.js";
import { whereKept } from "../../widgets/where-kept.js";

/** @param {import("../../services/session.js").Session} session @param {AbortSignal} signal */
export function importCard(session, signal) {
  // A phone pastes only into a field.
  const box = h("textarea", { rows: 2 });
  const importText = () => box.value.trim() && importFiles([new File([box.value], "")], session);

  return h(
    "div",
    { class: "stack files" },
    buttonRow(
      filePicker(t("games.import"), {}, (files) => importFiles(files, session), QUIET),
      linkButton(t("games.keeping"), "#/you", QUIET),
    ),
    whereKept(signal),
    h(
      "details",
      {},
      h("summary", {}, t("games.paste")),
      h(
        "div",
        { class: "with-button" },
        field(t("games.pasted"), box),
        button(t("import"), importText),
      ),
    ),
  );
}

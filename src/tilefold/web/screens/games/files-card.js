// Backing up and importing, and why a backup matters in this browser.

import { Refusal } from "../../core/refusal.js";
import { backupOfActiveGames, wholeBackup } from "../../services/files/backup.js";
import { t } from "../../services/messages.js";
import { storageAdvice } from "../../services/storage/keeping.js";
import { button, buttonRow } from "../../widgets/buttons.js";
import { field } from "../../widgets/controls.js";
import { h, setText } from "../../widgets/dom.js";
import { filePicker, saveJson } from "../../widgets/file-controls.js";
import { importFiles } from "../../widgets/import-files.js";
import { note } from "../../widgets/layout.js";
import { Status } from "../../widgets/status.js";

/** @param {import("../../services/session.js").Session} session */
export function filesCard(session) {
  const status = new Status();

  /** @param {object} backup */
  const save = (backup) =>
    saveJson(`tilefold-backup-${new Date().toISOString().slice(0, 10)}`, backup, status);

  async function backUp() {
    try {
      save(await wholeBackup());
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const part = backupOfActiveGames();
      status.complain(
        t("backup.failed"),
        buttonRow(
          button(t("retry"), () => status.run(backUp)),
          button(t("backup.part", { count: part.games.length }), () => save(part)),
        ),
      );
    }
  }

  // A phone pastes only into a field.
  const box = h("textarea", { rows: 2 });
  const importText = () => box.value.trim() && importFiles([new File([box.value], "")], session);
  const advice = note();
  storageAdvice().then((key) => setText(advice, key && t(key)));

  return h(
    "div",
    { class: "stack files" },
    buttonRow(
      status.button(t("backup"), backUp),
      filePicker(t("games.import"), {}, (files) => importFiles(files, session)),
    ),
    status.element,
    advice,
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

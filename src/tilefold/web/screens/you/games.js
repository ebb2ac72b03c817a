// Where the games are kept: the server's copy, and backups.

import { Refusal } from "../../core/refusal.js";
import { backupOfActiveGames, wholeBackup } from "../../services/files/backup.js";
import { percent, t } from "../../services/messages.js";
import { hasServer } from "../../services/site.js";
import { button, buttonRow } from "../../widgets/buttons.js";
import { toggle } from "../../widgets/controls.js";
import { h, setShown } from "../../widgets/dom.js";
import { filePicker, saveJson } from "../../widgets/file-controls.js";
import { importFiles } from "../../widgets/import-files.js";
import { card, note } from "../../widgets/layout.js";
import { askQuestion } from "../../widgets/question.js";
import { Status } from "../../widgets/status.js";
import { whereKept } from "../../widgets/where-kept.js";

/** @param {import("./account.js").Account} account @param {AbortSignal} signal */
export function gamesCard(account, signal) {
  const status = new Status();
  const where = whereKept(signal);
  const onlyHere = toggle(t("copy.switch"), choose);
  const sendSets = status.button(t("copy.sendSets"), () => copySets(true));
  const removeSets = status.button(t("copy.removeSets"), () => copySets(false));
  const sets = h(
    "div",
    { class: "stack" },
    note(t("copy.setsHelp")),
    buttonRow(sendSets, removeSets),
  );

  /** @param {boolean} only */
  async function choose(only) {
    const words = { title: t("copy.stopSure"), text: t("copy.stopHelp"), yes: t("copy.stop") };
    if (!only || (await askQuestion(words, signal))) account.keepOnlyHere(only);
    show();
  }

  /** @param {boolean} wanted */
  async function copySets(wanted) {
    await account.copyTileSets(wanted);
    return t(wanted ? "copy.setsSent" : "copy.setsRemoved");
  }

  function show() {
    const { off, tileSets } = account.copy;
    if (!document.querySelector("dialog")) onlyHere.input.checked = Boolean(off);
    where.show();
    setShown(removeSets, tileSets.length);
    setShown(sets, !off && (tileSets.length || account.hasTileSets));
  }

  /** @param {{file: Blob}} backup */
  function save({ file }) {
    saveJson(`tilefold-backup-${new Date().toISOString().slice(0, 10)}`, file, status);
  }

  async function backUp() {
    try {
      save(await wholeBackup((done) => status.busy(t("backup.making", { done: percent(done) }))));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const part = await backupOfActiveGames();
      status.complain(
        t("backup.failed"),
        buttonRow(
          button(t("retry"), () => status.run(backUp)),
          button(t("backup.part", { count: part.count }), () => save(part)),
        ),
      );
    }
  }

  const element = card(
    h("h2", {}, t("you.games")),
    where,
    hasServer && onlyHere,
    hasServer && sets,
    buttonRow(
      status.button(t("backup"), backUp),
      filePicker(t("backup.restore"), {}, (files) => importFiles(files, account.session)),
    ),
    status.element,
  );
  return Object.assign(element, { show });
}

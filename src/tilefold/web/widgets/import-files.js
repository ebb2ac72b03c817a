// Brings files in, on whatever screen, and says what came of each.

import { importFile } from "../services/files/imports.js";
import { keepImport } from "../services/keep-game.js";
import { explain, loadLaterMessages, percent, sentences, t } from "../services/messages.js";
import { addressOf, currentAddress, go } from "../services/navigation.js";
import { changeSettings } from "../services/storage/settings.js";
import { notify, setNotice } from "./notices.js";
import { retryButton } from "./status.js";

/** @import {Session} from "../services/session.js" */

const TOPIC = "import";
const MOST_NAMED = 4;

/** A bad file does not stop the others. @param {File[]} files @param {Session} session */
export async function importFiles(files, session) {
  /** What each kind of message has to count. @type {Record<string, number>} */
  const counts = {};
  /** @type {[File, unknown][]} */
  const failures = [];
  const place = currentAddress();
  let identity = "";
  let shown = "";
  const count = (/** @type {string} */ key, more = 1) => {
    counts[key] = (counts[key] ?? 0) + more;
  };

  /** @param {File} file */
  async function importOne(file) {
    const found = await importFile(file, session, (share) => {
      const done = String(Math.floor(share * 50) / 50);
      if (done === shown) return;
      shown = done;
      setNotice(TOPIC, {
        text: t("backup.restoring", { done: percent(Number(done)) }),
        busy: true,
      });
    });
    if ("games" in found) {
      identity = found.news || identity;
      return count("backup.restored", found.games);
    }
    if ("sets" in found) {
      if (found.sets.length) changeSettings({ look: found.sets[0].id });
      return count("set.imported", found.sets.length);
    }
    const { id, added } = await keepImport(found.game);
    count(added ? "games.imported" : "games.known");
    if (files.length === 1 && currentAddress() === place) {
      go(addressOf(`/games/${id}`, { move: found.move }));
    }
  }

  for (const [done, file] of files.entries()) {
    setNotice(TOPIC, {
      text: t("import.working", { at: done + 1, total: files.length }),
      busy: true,
    });
    await importOne(file).catch((error) => failures.push([file, error]));
  }
  // A backup can bring another language.
  await loadLaterMessages().catch(() => {});
  setNotice(TOPIC, null);
  const report = sentences(
    ...Object.entries(counts).map(([key, count]) => t(key, { count })),
    identity && t(identity),
  );
  if (!failures.length && identity === "account.another") {
    return notify(report, [t("you"), () => go("#/you")]);
  }
  if (!failures.length) return notify(report);

  const reasons = failures
    .slice(0, MOST_NAMED)
    .map(([{ name }, error]) =>
      name ? t("import.failed", { name, why: explain(error) }) : explain(error),
    );
  const unnamed = failures.length - reasons.length;
  const lines = [report, ...reasons, unnamed && t("import.moreFailed", { count: unnamed })];
  const again = () =>
    importFiles(
      failures.map(([file]) => file),
      session,
    );
  const action = failures.map(([, error]) => retryButton(error, again)).find(Boolean);
  setNotice(TOPIC, { text: lines.filter(Boolean).join("\n"), action });
}

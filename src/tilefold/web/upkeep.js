// Chores that belong to no screen.

import { loadPart } from "./services/loading.js";
import { explain, sentences, t } from "./services/messages.js";
import { go } from "./services/navigation.js";
import { leftGameIds } from "./services/storage/active-games.js";
import { loadBests } from "./services/storage/bests.js";
import { changeSettings, settings } from "./services/storage/settings.js";
import { button } from "./widgets/buttons.js";
import { acceptFiles } from "./widgets/drops.js";
import { attempt, notify, setNotice } from "./widgets/notices.js";

/** @import {Session} from "./services/session.js" */

const TURNS_WORTH_KEEPING = 20;
const TURNS_WORTH_A_BACKUP = 300;

/** @param {Session} session */
export function startUpkeep(session) {
  session.listeners.add(({ kind }) => {
    if (kind === "game") tidyStorage(session);
    if (kind === "move") askToPersist(session);
    if (kind === "move") suggestBackup(session);
  });
  // Installing the app is what makes some browsers agree.
  addEventListener("appinstalled", () => navigator.storage?.persist?.());
  const take = (/** @type {File[]} */ files) =>
    attempt(async () =>
      (await loadPart(import("./widgets/import-files.js"))).importFiles(files, session),
    );
  acceptFiles(window, take, { textToo: true });
  if (originalWasHere()) attempt(() => carryOver(session));
  tidyStorage(session);
  keepOffline();
}

function originalWasHere() {
  try {
    return !settings.carriedOver && ("gameState" in localStorage || "bestScore" in localStorage);
  } catch {
    return false;
  }
}

/** @param {Session} session */
async function carryOver(session) {
  const original = await loadPart(import("./services/original-game.js"));
  try {
    original.carryOver(session);
  } catch (error) {
    setNotice("original", { text: sentences(t("original.unreadable"), explain(error)) });
  }
}

/** Once, at the end of a long game that is not the first. @param {Session} session */
async function suggestBackup(session) {
  const { played, over } = session.game;
  if (settings.suggestedBackup || played < TURNS_WORTH_A_BACKUP || !over || session.isFirstGame)
    return;
  changeSettings({ suggestedBackup: true });
  const keeping = await loadPart(import("./services/storage/keeping.js")).catch(() => null);
  const advice = await keeping?.storageAdvice();
  if (advice) notify(t(advice), [t("nav.games"), () => go("#/games")]);
}

/** @param {Session} session */
async function tidyStorage(session) {
  const { incomplete } = loadBests();
  if (!leftGameIds().length && !incomplete) return;
  try {
    const archive = await import("./services/storage/archive.js");
    await archive.archiveLeftGames();
    await archive.completeBests();
    if (incomplete) session.refresh();
  } catch {
    // The games stay in localStorage, which says so itself if it fills up.
  }
}

/** @param {Session} session */
function askToPersist(session) {
  if (settings.askedToPersist || session.game.played < TURNS_WORTH_KEEPING) return;
  // Firefox puts the question to the player, so it is asked once, and not in a first game.
  if (!navigator.storage?.persist) return;
  if (navigator.userAgent.includes("Firefox") && session.isFirstGame) return;
  changeSettings({ askedToPersist: true });
  navigator.storage.persist();
}

async function keepOffline() {
  try {
    const workers = navigator.serviceWorker;
    if (workers.controller) {
      workers.oncontrollerchange = () =>
        setNotice("upgrade", {
          text: t("upgraded"),
          action: button(t("reload"), () => location.reload()),
        });
    }
    await (await workers.register("service-worker.js")).update();
  } catch {
    // Offline, or no service worker here (plain http on a home network): the game plays anyway.
  }
}

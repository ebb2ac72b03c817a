// What keeps the player's games from being lost. It is loaded once there is something to keep.

import { copyListeners, startCopying } from "./services/copy/copy.js";
import { lostCodeListeners } from "./services/devices.js";
import { loadPart } from "./services/loading.js";
import { explain, sentences, t } from "./services/messages.js";
import { go } from "./services/navigation.js";
import { hasServer } from "./services/site.js";
import { archiveLeftGames, completeBests } from "./services/storage/archive.js";
import { loadBests } from "./services/storage/bests.js";
import { storageAdvice } from "./services/storage/keeping.js";
import { NAME_KEY, nameInUse, STORAGE_NAME } from "./services/storage/name.js";
import { changeSettings, settings } from "./services/storage/settings.js";
import { attempt, notify, setNotice } from "./widgets/notices.js";

/** @import {Session} from "./services/session.js" */

const TURNS_WORTH_KEEPING = 20;
const TURNS_WORTH_A_BACKUP = 300;

/** @param {Session} session */
export function startSafekeeping(session) {
  const afterMove = () => {
    askToPersist(session);
    suggestBackup(session);
  };
  session.listeners.add(({ kind }) => kind === "move" && afterMove());
  session.listeners.add(({ kind }) => kind === "game" && tidyStorage(session));
  afterMove();
  tidyStorage(session);
  if (originalWasHere()) attempt(() => carryOver(session));
  // Installing the app is what makes some browsers agree.
  addEventListener("appinstalled", () => navigator.storage?.persist?.());
  // The computer has been handed over in another tab.
  addEventListener("storage", ({ key }) => key === NAME_KEY && location.reload());
  addEventListener("pageshow", () => nameInUse() === STORAGE_NAME || location.reload());
  if (nameInUse() !== STORAGE_NAME) location.reload();
  if (!hasServer) return;
  copyListeners.add((news) => news && tell(news, "nav.games", "#/games"));
  lostCodeListeners.add(() => tell("code.lost", "you", "#/you"));
  startCopying(session);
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

/** @param {Session} session */
async function tidyStorage(session) {
  const { incomplete } = loadBests();
  try {
    await archiveLeftGames();
    await completeBests();
    if (incomplete) session.refresh();
  } catch {
    // The games stay in localStorage, which says so itself if it fills up.
  }
}

/** @param {string} key @param {string} offer @param {string} address */
async function tell(key, offer, address) {
  const hasWords = await loadPart(Promise.resolve(true)).catch(() => false);
  if (hasWords) notify(t(key), [t(offer), () => go(address)]);
}

/** Once, at the end of a long game that is not the first, if there is no copy. @param {Session} session */
async function suggestBackup(session) {
  const { played, over } = session.game;
  if (settings.suggestedBackup || played < TURNS_WORTH_A_BACKUP || !over || session.isFirstGame)
    return;
  const advice = await storageAdvice();
  if (!advice) return;
  changeSettings({ suggestedBackup: true });
  tell(advice, "backup", "#/you");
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

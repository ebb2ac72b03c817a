// Chores that belong to no screen.

import { loadPart } from "./services/loading.js";
import { language, languageListeners, t } from "./services/messages.js";
import { placeListeners } from "./services/navigation.js";
import { hasServer } from "./services/site.js";
import { isBlank } from "./services/storage/saved-game.js";
import { button } from "./widgets/buttons.js";
import { acceptFiles } from "./widgets/drops.js";
import { attempt, setNotice } from "./widgets/notices.js";

/** @import {Session} from "./services/session.js" */

/** @param {Session} session */
export function startUpkeep(session) {
  keepSafeWhenNeeded(session);
  const take = (/** @type {File[]} */ files) =>
    attempt(async () =>
      (await loadPart(import("./widgets/import-files.js"))).importFiles(files, session),
    );
  acceptFiles(window, take, { textToo: true });
  keepOffline();
}

/** A first visit that stays on an untouched board does not load it. @param {Session} session */
async function keepSafeWhenNeeded(session) {
  await new Promise((start) => {
    if (hasMoreThanADeal() || !isBlank(session) || location.hash[2]) start(null);
    session.listeners.add(start);
    placeListeners.add(start);
    // The server's cookie may remember a player whose storage has been cleared.
    if (hasServer)
      fetch("api/cookie/token", { method: "POST" })
        .then(async (answer) => (await answer.json()).token && start(null))
        .catch(() => {});
  });
  // If it cannot be loaded, the next visit copies what this one has played.
  (await import("./safekeeping.js").catch(() => null))?.startSafekeeping(session);
}

/** A first visit stores the game and its bookmark. The original 2048's keys count too. */
function hasMoreThanADeal() {
  try {
    return localStorage.length > 2 || localStorage.gameState || localStorage.bestScore;
  } catch {
    return false;
  }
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
    const registration = await workers.register("service-worker.js");
    const keepLanguage = () =>
      (registration.active ?? registration.installing)?.postMessage(language);
    keepLanguage();
    languageListeners.add(keepLanguage);
    workers.addEventListener("controllerchange", keepLanguage);
    await registration.update();
  } catch {
    // Offline, or no service worker here (plain http on a home network): the game plays anyway.
  }
}

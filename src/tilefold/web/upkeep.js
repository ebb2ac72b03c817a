// Chores that can wait until the first board is on the screen.

import { leftGameIds } from "./storage/desk.js";
import { changeSettings, settings } from "./storage/settings.js";
import { notify, t } from "./ui/messages.js";

/** @import {Session} from "./session.js" */

const TURNS_WORTH_KEEPING = 20;

/** @param {Session} session */
export function startUpkeep(session) {
  session.listeners.add(({ kind }) => {
    if (kind === "game") shelveLeftGames();
    if (kind === "move") askToPersist(session);
  });
  // Installing the app is what makes some browsers agree.
  addEventListener("appinstalled", () => navigator.storage?.persist?.());
  shelveLeftGames();
  keepOffline();
}

async function shelveLeftGames() {
  if (!leftGameIds().length) return;
  try {
    await (await import("./storage/shelf.js")).tidyDesk();
  } catch {
    // They stay on the desk, which says so itself if it fills up.
  }
}

/** Some browsers put the question to the player, so it is asked once. @param {Session} session */
function askToPersist({ game }) {
  if (settings.askedToPersist || game.played < TURNS_WORTH_KEEPING) return;
  if (!navigator.storage?.persist) return;
  changeSettings({ askedToPersist: true });
  navigator.storage.persist();
}

async function keepOffline() {
  try {
    const workers = navigator.serviceWorker;
    if (workers.controller) workers.oncontrollerchange = () => notify(t("upgraded"));
    await (await workers.register("service-worker.js")).update();
  } catch {
    // Offline, or no service worker here (plain http on a home network): the game plays anyway.
  }
}

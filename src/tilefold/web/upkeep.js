// Chores that can wait until the first board is on the screen.

import { acceptFiles } from "./files/drops.js";
import { leftGameIds } from "./storage/desk.js";
import { changeSettings, settings } from "./storage/settings.js";
import { load, notify, t } from "./ui/messages.js";

/** @import {Session} from "./session.js" */
/** @import {PlayScreen} from "./ui/play-screen.js" */

const TURNS_WORTH_KEEPING = 20;
const TURNS_WORTH_A_BACKUP = 300;

const arrivals = () => load(import("./history/arrivals.js"));

/** @param {PlayScreen} screen */
export function startUpkeep(screen) {
  const { session } = screen;
  session.listeners.add(({ kind }) => {
    if (kind === "game") shelveLeftGames();
    if (kind === "move") askToPersist(session);
    if (kind === "move") suggestBackup(session);
  });
  // Installing the app is what makes some browsers agree.
  addEventListener("appinstalled", () => navigator.storage?.persist?.());
  acceptFiles(
    document.documentElement,
    async (files) => (await arrivals())?.receive(screen, files),
    true,
  );
  addEventListener("hashchange", () => followGameLink(screen));
  followGameLink(screen);
  // A reload keeps the history entry that dialogs add, and Back has to step over it.
  if (history.state) import("./ui/dialog.js");
  if (originalWasHere()) arrivals().then((module) => module?.carryOver(screen));
  shelveLeftGames();
  keepOffline();
}

/** @param {PlayScreen} screen */
async function followGameLink(screen) {
  const code = /^#game=(.*)/.exec(location.hash)?.[1];
  if (code === undefined) return;
  history.replaceState(history.state, "", location.pathname + location.search);
  (await arrivals())?.openGameLink(screen, code);
}

function originalWasHere() {
  try {
    return !settings.carriedOver && ("gameState" in localStorage || "bestScore" in localStorage);
  } catch {
    return false;
  }
}

/** Once, at the end of a long game. @param {Session} session */
async function suggestBackup({ game }) {
  if (settings.suggestedBackup || game.played < TURNS_WORTH_A_BACKUP || !game.over) return;
  changeSettings({ suggestedBackup: true });
  if (!(await navigator.storage?.persisted?.())) notify(t("suggestBackup"), true);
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

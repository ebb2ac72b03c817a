// Games that come from outside: files, links, and the original 2048's storage.

import { isCount } from "../core/game.js";
import { CLASSIC, rulesKey } from "../core/rules.js";
import { importFile, keepGame } from "../files/imports.js";
import { readGameLink } from "../files/links.js";
import { readOriginalSave } from "../files/record.js";
import { parseJson } from "../files/text.js";
import { raiseBest } from "../storage/desk.js";
import { changeSettings } from "../storage/settings.js";
import { explain } from "../ui/controls.js";
import { closeDialogs } from "../ui/dialog.js";
import { notify, sentences, t } from "../ui/messages.js";
import { openReplay } from "./replay.js";

/** @import {PlayScreen} from "../ui/play-screen.js" */

/** @param {PlayScreen} screen @param {Blob[]} files @returns what to tell the player */
export async function bringIn(screen, files) {
  const news = [];
  for (const file of files) {
    const found = await importFile(file, screen.session);
    if ("games" in found) news.push(t("backup.restored", { count: found.games }));
    if ("sets" in found) news.push(t("set.imported", { count: found.sets }));
    if (!("game" in found)) continue;
    // Shown first: it can be watched even if it cannot be stored.
    if (files.length === 1) openReplay(screen, found.game);
    await keepGame(found.game);
    news.push(t("games.imported"));
  }
  return sentences(...new Set(news));
}

/** For files dropped or pasted on the board. @param {PlayScreen} screen @param {Blob[]} files */
export const receive = (screen, files) =>
  bringIn(screen, files).then(notify, (error) => notify(explain(error), true));

/** @param {PlayScreen} screen @param {string} code */
export async function openGameLink(screen, code) {
  try {
    const game = await readGameLink(code);
    closeDialogs();
    openReplay(screen, game, { keep: () => keepGame(game), address: `#game=${code}` });
  } catch (error) {
    notify(explain(error), true);
  }
}

/** The original's own keys are left as they are. @param {PlayScreen} screen */
export function carryOver({ session }) {
  changeSettings({ carriedOver: true });
  const best = Number(localStorage.getItem("bestScore"));
  if (isCount(best)) raiseBest(rulesKey(CLASSIC), best);
  session.refresh();
  const text = localStorage.getItem("gameState");
  try {
    if (text) session.start(readOriginalSave(parseJson(text)), false);
  } catch (error) {
    notify(sentences(t("original.unreadable"), explain(error)), true);
  }
}

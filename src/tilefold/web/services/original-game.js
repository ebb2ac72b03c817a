// Carrying over what the original 2048 stored at this address. Its own keys are left as they are.

import { isCount } from "../core/game.js";
import { readOriginalSave } from "../core/record.js";
import { CLASSIC, rulesKey } from "../core/rules.js";
import { parseJson } from "./files/text.js";
import { raiseBest } from "./storage/bests.js";
import { changeSettings } from "./storage/settings.js";

/** @param {import("./session.js").Session} session */
export function carryOver(session) {
  changeSettings({ carriedOver: true });
  const best = Number(localStorage.getItem("bestScore"));
  if (isCount(best)) raiseBest(rulesKey(CLASSIC), best);
  session.refresh();
  const text = localStorage.getItem("gameState");
  if (text) session.start(readOriginalSave(parseJson(text)), "solo");
}

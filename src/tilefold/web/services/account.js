// Becoming another player on this device, and deleting everything.

import { readRecord } from "../core/record.js";
import { copyNow, dropCookie } from "./copy/copy.js";
import { dropRecord } from "./copy/record.js";
import { anotherTokenFor, fetchAccount, forgetDevices } from "./devices.js";
import { handOver, isInUse, setAsideBy } from "./hand-over.js";
import { keepMatchGame } from "./keep-game.js";
import {
  forgetOtherToken,
  keepOtherTokens,
  mergePlayer,
  otherPlayers,
  otherTokens,
} from "./other-players.js";
import { askAs, become, isToken, ownToken } from "./player.js";
import { collectAllGames } from "./rooms.js";
import { rememberCode } from "./sign-in-code.js";
import { hasServer } from "./site.js";
import { saveKeeping } from "./storage/keeping.js";
import { writeText } from "./storage/local.js";

/** @import {Session} from "./session.js" */

/**
 * Plays with that token from now on.
 * @param {{token: string, code?: string}} next with the sign-in code, if one was typed
 * @param {boolean} isSamePerson whether what is here is theirs
 * @param {Session} session @returns {Promise<boolean>} false if the page is about to open anew
 */
export async function signInWith({ token, code }, isSamePerson, session) {
  const before = await ownToken();
  if (token === before) return true;
  const name = setAsideBy(await askAs(token, "GET", "devices"))?.name;
  if (!isSamePerson || (name && !otherTokens().length && !(await isInUse(session)))) {
    await handOver(session, { name, token, code });
    return false;
  }
  // First, so that a merge that is cut off can be finished.
  keepOtherTokens([before]);
  become(token);
  rememberCode(code ?? "");
  await mergePlayer(before, false, session);
  return true;
}

/**
 * An earlier release's backup holds tokens. It signs in a browser that nobody has used. In any
 * other, the person is asked whether that player is them.
 * @param {any} entry @param {Session} session
 * @returns {Promise<"account.fromBackup" | "account.another" | "">} what to tell the player
 */
export async function restorePlayer(entry, session) {
  if (!hasServer || !isToken(entry?.token)) return "";
  const tokens = [
    entry.token,
    ...(Array.isArray(entry.others) ? entry.others.filter(isToken) : []),
  ];
  keepOtherTokens(tokens);
  try {
    const others = await otherPlayers((await fetchAccount()).player);
    const brought = others.map(({ token }) => token).filter((token) => tokens.includes(token));
    if (!brought.includes(entry.token) || (await isInUse(session)))
      return brought.length ? "account.another" : "";
    become(await anotherTokenFor(entry.token));
    forgetOtherToken(entry.token);
    return "account.fromBackup";
  } catch {
    // The games are restored all the same, and the question waits until the server answers.
    return "account.another";
  }
}

/** This browser keeps its games, and gains those that only the server had. @param {Session} session */
export async function deleteEverything(session) {
  const token = await ownToken();
  await copyNow(session, { sends: false });
  for (const { id, mode, score } of await askAs(token, "GET", "attempts")) {
    if (score !== null) continue;
    const game = readRecord(await askAs(token, "GET", `matches/${id}/record`));
    if (game.played) await keepMatchGame(game, mode === "daily" ? mode : "ranked", `${id}/1`);
  }
  await collectAllGames();
  // First, or this page would at once send everything again.
  saveKeeping("deleted");
  await copyNow(session);
  try {
    await askAs(token, "DELETE", "player");
  } catch (error) {
    saveKeeping("deleted", true);
    throw error;
  }
  dropRecord();
  forgetDevices();
  // The streak.
  writeText("progress:days", null);
  await dropCookie(token);
}

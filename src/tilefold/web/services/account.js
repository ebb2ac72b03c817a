// Becoming another player on this device, and deleting everything.

import { readRecord } from "../core/record.js";
import { copyNow, copyStatus, dropCookie } from "./copy/copy.js";
import { dropRecord } from "./copy/record.js";
import { handOver, isInUse, isOnlyThisDevice, storageOf } from "./hand-over.js";
import { keepMatchGame } from "./keep-game.js";
import { askAs, become, isToken, newToken, ownToken, storedPlayer } from "./player.js";
import { collectAllGames } from "./rooms.js";
import { hasServer } from "./site.js";
import { saveKeeping } from "./storage/keeping.js";
import { read, write } from "./storage/local.js";

/** @import {Session} from "./session.js" */

/** Tokens that a backup has brought, or that signing in has displaced. @returns {string[]} */
export const spareTokens = () =>
  read("identities", ({ tokens }) => tokens.every(isToken) && tokens) ?? [];

/** @param {string[]} tokens */
function keepSpare(tokens) {
  const spare = [...new Set(tokens)].filter((token) => token !== storedPlayer()?.token);
  if (spare.length || spareTokens().length) write("identities", { tokens: spare });
}

/**
 * Plays with that token from now on.
 * @param {string} token @param {boolean} isSamePerson whether what is here is theirs
 * @param {Session} session @returns {Promise<boolean>} false if the page is about to open anew
 */
export async function signInWith(token, isSamePerson, session) {
  const before = await ownToken();
  if (token === before) return true;
  const name = storageOf((await askAs(token, "GET", "devices")).player);
  if (!isSamePerson || (name && !(await isInUse(session)))) {
    keepSpare(spareTokens().filter((spare) => spare !== token));
    await handOver(session, { name, token });
    return false;
  }
  const succeeds = (/** @type {Promise<unknown>} */ work) =>
    work.then(
      () => true,
      () => false,
    );
  const isAllHere = (await succeeds(copyNow(session, { sends: false }))) && copyStatus().isWhole;
  const isNeedless = isAllHere && (await isOnlyThisDevice(before));
  // In this order, neither token is ever unstored.
  write("identities", { tokens: [...new Set([before, token, ...spareTokens()])] });
  become(token);
  keepSpare(spareTokens().filter((spare) => !isNeedless || spare !== before));
  // Nobody can reach the old copy now. If this fails, it expires.
  if (isNeedless) succeeds(copyNow(session).then(() => askAs(before, "DELETE", "player")));
  return true;
}

/** A token of this device's own for the same player, so that each can be signed out. @param {string} token */
async function ownTokenFor(token) {
  const { code } = await askAs(token, "POST", "transfers");
  return (await askAs(newToken(), "POST", "transfers/claim", { code })).token;
}

/**
 * Opens what was set aside. The present player's own was signed out then, so it needs a new token.
 * @param {{name?: string, token?: string, player?: string}} setAside @param {Session} session
 */
export async function returnTo({ name, token, player }, session) {
  await handOver(session, { name, token: player ? await ownTokenFor(await ownToken()) : token });
}

/** As a backup holds it. */
export function playerFile() {
  const [own, others] = [storedPlayer(), spareTokens()];
  return own && others.length ? { ...own, others } : own;
}

/**
 * A backup signs in a browser that nobody has used. Any other keeps its tokens, to be chosen.
 * @param {any} entry @param {Session} session
 * @returns {Promise<"account.fromBackup" | "account.bothKept" | "">} what to tell the player
 */
export async function restorePlayer(entry, session) {
  if (!isToken(entry?.token)) return "";
  const before = spareTokens();
  const others = Array.isArray(entry.others) ? entry.others.filter(isToken) : [];
  if (!hasServer && !storedPlayer()) become(entry.token);
  keepSpare([...before, entry.token, ...others]);
  const drop = () => keepSpare(spareTokens().filter((spare) => spare !== entry.token));
  try {
    const asking = [await ownToken(), entry.token].map((token) => askAs(token, "GET", "devices"));
    const [ours, theirs] = await Promise.all(asking);
    if (ours.player !== theirs.player && !(await isInUse(session))) {
      const isKnown = theirs.devices.length > 0;
      become(isKnown ? await ownTokenFor(entry.token) : entry.token);
      drop();
      return isKnown ? "account.fromBackup" : "";
    }
    if (ours.player === theirs.player) drop();
    // It may be known to another server, so it is kept, but there is nothing to choose here.
    if (!theirs.devices.length) return "";
  } catch (error) {
    if (Object(error).key === "server.signed_out") drop();
  }
  return hasServer && spareTokens().length > before.length ? "account.bothKept" : "";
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
  await dropCookie(token);
}

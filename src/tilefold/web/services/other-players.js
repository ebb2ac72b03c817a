// Other players whose tokens this browser has, until the person says whether those are them.
// Earlier releases kept such tokens, and put them in backups. An interrupted sign-in leaves one too.

import { copyNow } from "./copy/copy.js";
import { takeCopyOf } from "./copy/exchange.js";
import { askAs, askAsPlayer, isToken, storedPlayer } from "./player.js";
import { read, write } from "./storage/local.js";

/** @import {Profile} from "./player.js" */
/** @import {Session} from "./session.js" */
/** @typedef {Profile & {token: string}} OtherPlayer */

/** @returns {string[]} */
const storedTokens = () =>
  read("identities", ({ tokens }) => tokens.every(isToken) && tokens) ?? [];

export const otherTokens = () => storedTokens().filter((token) => token !== storedPlayer()?.token);

/** @param {string[]} tokens */
export function keepOtherTokens(tokens) {
  write("identities", { tokens: [...new Set([...storedTokens(), ...tokens])] });
}

/** @param {string} token */
export function forgetOtherToken(token) {
  write("identities", { tokens: storedTokens().filter((other) => other !== token) });
}

/**
 * Those that this server knows. One that it does not know stays, since it may be restored.
 * @param {string} own the present player's id @returns {Promise<OtherPlayer[]>}
 */
export async function otherPlayers(own) {
  const asking = otherTokens().map(async (token) => {
    try {
      const { player, devices } = await askAs(token, "GET", "devices");
      if (player !== own) {
        const profile = await askAs(token, "GET", "player");
        return devices.length || profile.games ? { ...profile, token } : [];
      }
    } catch (error) {
      if (Object(error).key !== "server.signed_out") throw error;
    }
    forgetOtherToken(token);
    return [];
  });
  return (await Promise.all(asking)).flat();
}

/**
 * The present player gets that one's games, name, scores and rooms.
 * @param {string} token @param {boolean} keepDevices or else they are signed out @param {Session} session
 */
export async function mergePlayer(token, keepDevices, session) {
  if (await takeCopyOf(token)) {
    session.refresh();
    // All is in this browser now. What cannot be copied yet is sent later.
    await copyNow(session).catch(() => {});
  }
  await askAsPlayer("POST", "player/merge", { token, keep_devices: keepDevices });
  forgetOtherToken(token);
}

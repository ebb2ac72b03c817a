// The player's devices. Their ids are remembered, so that they find each other on an emptied server.

import { fingerprint } from "./files/fingerprint.js";
import { Listeners } from "./listeners.js";
import { askAs, newToken, ownToken } from "./player.js";
import { loadKeeping } from "./storage/keeping.js";
import { read, write, writeText } from "./storage/local.js";

/** @typedef {{id: string, label: string, seen: number, you: boolean}} Device */
/** @typedef {{player: string, former: string[], has_code: boolean, devices: Device[]}} Account */

/** Told once, when the server turns out to have lost the sign-in code. @type {Listeners<void>} */
export const lostCodeListeners = new Listeners();

/** @param {string} token @returns {{ids: string[], hasCode: boolean} | null} */
function remembered(token) {
  const entry = read("devices", (stored) => Array.isArray(stored.ids) && stored);
  return entry?.owner === fingerprint(token) ? entry : null;
}

/** So that not even an emptied server links a device that the player has just signed out. */
export const forgetDevices = () => writeText("devices", null);

/** @returns {Promise<Account>} */
export async function fetchAccount() {
  const token = await ownToken();
  /** @type {Account} */
  let account = await askAs(token, "GET", "devices");
  const known = remembered(token);
  if (known && known.ids.length > 1 && account.devices.length < 2) {
    await askAs(token, "POST", "relink", { devices: known.ids });
    account = await askAs(token, "GET", "devices");
  }
  const before = remembered(token);
  const [ids, hasCode] = [account.devices.map(({ id }) => id).sort(), account.has_code];
  const isSame = String(ids) === String(before?.ids ?? []) && hasCode === Boolean(before?.hasCode);
  if (!isSame) write("devices", { owner: fingerprint(token), ids, hasCode });
  if (before?.hasCode && !hasCode && loadKeeping().off !== "deleted") lostCodeListeners.tell();
  return account;
}

/** @param {string} id */
export async function signOutDevice(id) {
  await askAs(await ownToken(), "DELETE", `devices/${id}`);
  forgetDevices();
}

/** A new device's token for the same player, so that each can be signed out. @param {string} token */
export async function anotherTokenFor(token) {
  const { code } = await askAs(token, "POST", "transfers");
  return (await askAs(newToken(), "POST", "transfers/claim", { code })).token;
}

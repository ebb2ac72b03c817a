// The player's devices. Their ids are remembered, so that they find each other on an emptied server.
// So are this device's sign-outs, which it repeats if a restored or emptied server has lost them.

import { fingerprint } from "./files/fingerprint.js";
import { Listeners } from "./listeners.js";
import { askAs, newToken, ownToken } from "./player.js";
import { loadKeeping } from "./storage/keeping.js";
import { read, write, writeText } from "./storage/local.js";

/** @typedef {{id: string, label: string, seen: number, you: boolean}} Device */
/** @typedef {{player: string, former: string[], has_code: boolean, devices: Device[]}} Account */

// As many as the server takes.
const MOST_SIGN_OUTS = 100;

/** Told once, when the server turns out to have lost the sign-in code. @type {Listeners<void>} */
export const lostCodeListeners = new Listeners();

/** @param {string} token @returns {{ids: string[], hasCode: boolean, signedOut?: string[]} | null} */
function remembered(token) {
  const entry = read("devices", (stored) => Array.isArray(stored.ids) && stored);
  return entry?.owner === fingerprint(token) ? entry : null;
}

/** So that not even an emptied server links this device to the others again. */
export const forgetDevices = () => writeText("devices", null);

/** @returns {Promise<Account>} */
export async function fetchAccount() {
  const token = await ownToken();
  /** @type {Account} */
  let account = await askAs(token, "GET", "devices");
  const known = remembered(token);
  const signedOut = known?.signedOut ?? [];
  if (known && known.ids.length > 1 && account.devices.length < 2) {
    await askAs(token, "POST", "relink", { devices: known.ids, signed_out: signedOut });
    account = await askAs(token, "GET", "devices");
  }
  const back = account.devices.filter(({ id }) => signedOut.includes(id));
  if (back.length) {
    // Another tab may be quicker. Any that fails is tried again next time.
    await Promise.allSettled(back.map(({ id }) => askAs(token, "DELETE", `devices/${id}`)));
    account = await askAs(token, "GET", "devices");
  }
  const before = remembered(token);
  const [ids, hasCode] = [account.devices.map(({ id }) => id).sort(), account.has_code];
  const isSame = String(ids) === String(before?.ids ?? []) && hasCode === Boolean(before?.hasCode);
  if (!isSame) write("devices", { ...before, owner: fingerprint(token), ids, hasCode });
  if (before?.hasCode && !hasCode && loadKeeping().off !== "deleted") lostCodeListeners.tell();
  return account;
}

/** @param {string} id */
export async function signOutDevice(id) {
  const token = await ownToken();
  await askAs(token, "DELETE", `devices/${id}`);
  const { ids = [], hasCode = false, signedOut = [] } = remembered(token) ?? {};
  write("devices", {
    owner: fingerprint(token),
    ids: ids.filter((other) => other !== id),
    hasCode,
    signedOut: [...signedOut, id].slice(-MOST_SIGN_OUTS),
  });
}

/** A new device's token for the same player, so that each can be signed out. @param {string} token */
export async function anotherTokenFor(token) {
  const { code } = await askAs(token, "POST", "transfers");
  return (await askAs(newToken(), "POST", "transfers/claim", { code })).token;
}

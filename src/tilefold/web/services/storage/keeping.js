// Where the player's games are kept, and what could lose them if that is only here.

import { fingerprint } from "../files/fingerprint.js";
import { hasServer } from "../site.js";
import { read, write } from "./local.js";
import { chosenSettings } from "./settings.js";

/**
 * @typedef {object} Keeping
 * @property {"" | "chosen" | "deleted" | "signedOut"} off why no copy is made; "" if one is
 * @property {boolean} isUnsent the server has yet to hear of the latest choice
 */

/** Safari, or any browser on an iPhone or iPad, since they all use its engine. */
const IS_WEBKIT = /AppleWebKit(?!.*Chrom)/.test(navigator.userAgent);

const tokenFingerprint = () => fingerprint(read("player", (entry) => entry)?.token ?? "");

/** Signing in starts the copying again, unless the player chose to stop it. @returns {Keeping} */
export function loadKeeping() {
  const { off, isUnsent, token } = read("keeping", (entry) => entry) ?? {};
  if (token === tokenFingerprint()) return { off, isUnsent };
  return { off: off === "chosen" ? off : "", isUnsent: false };
}

/** @param {Keeping["off"]} off */
export const saveKeeping = (off, isUnsent = false) =>
  write("keeping", { off, isUnsent, token: tokenFingerprint() });

/** The settings that follow the player to another browser. */
export function playersSettings() {
  const { askedToPersist, suggestedBackup, carriedOver, ...choices } = chosenSettings();
  return choices;
}

/** The message that says what could lose them; "" if there is a copy, or nothing is known to. */
export async function storageAdvice() {
  if (hasServer && !loadKeeping().off) return "";
  if (!IS_WEBKIT) return (await navigator.storage?.persisted?.()) ? "" : "keeping.unpromised";
  return matchMedia("(display-mode: standalone)").matches ? "keeping.homeScreen" : "keeping.safari";
}

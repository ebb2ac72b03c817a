// Sign-in codes, as online/players.py makes and reads them.

import { plainDigits } from "./digits.js";
import { fingerprint } from "./files/fingerprint.js";
import { write } from "./storage/local.js";

const SIGNS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

export function newSignInCode() {
  const signs = Array.from(crypto.getRandomValues(new Uint8Array(20)), (byte) => SIGNS[byte % 32]);
  return signs.join("").replace(/(.{4})(?!$)/g, "$1-");
}

/** The same however it was typed. @param {string} code */
export function codeFingerprint(code) {
  const capitals = plainDigits(code).toUpperCase();
  return fingerprint(
    capitals.replace(/[^0-9A-Z]|([OIL])/g, (_, letter) => LOOKALIKES[letter] ?? ""),
  );
}

/** @type {Record<string, string>} */
const LOOKALIKES = { O: "0", I: "1", L: "1" };

/** So that it opens this storage after a hand-over, even with no server that knows it.
 * @param {string} code "" forgets it */
export const rememberCode = (code) => write("code", { fingerprint: code && codeFingerprint(code) });

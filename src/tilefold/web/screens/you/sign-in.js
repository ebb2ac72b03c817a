// Signing in, by a code or by a link from another device.

import { Refusal } from "../../core/refusal.js";
import { signInWith } from "../../services/account.js";
import { fetchAccount } from "../../services/devices.js";
import { agreeToHandOver, handOver, isInUse, storageOpenedBy } from "../../services/hand-over.js";
import { Listeners } from "../../services/listeners.js";
import { askAsPlayer } from "../../services/player.js";
import { hasServer } from "../../services/site.js";

/** @import {ConfirmHandOver} from "../../services/hand-over.js" */
/** @import {Profile} from "../../services/player.js" */
/**
 * @typedef {object} Offer a player to sign in as, while the person is being asked
 * @property {Profile} profile
 * @property {string} route
 * @property {string} code
 * @property {boolean} isInUse this device has games, or a player with something on the server
 * @property {boolean} hasOtherWaysIn that player has other devices, or a sign-in code
 * @property {boolean} hasBan either of the two is banned
 */

const BY_CODE = "sign-in";
const BY_LINK = "transfers/claim";

export class SignIn {
  /** Told "done" once this device is signed in. @type {Listeners<"done" | void>} */
  listeners = new Listeners();
  /** @type {Offer | null} */
  offer = null;
  #isBusy = false;

  /** @param {import("../../services/session.js").Session} session */
  constructor(session) {
    this.session = session;
  }

  /**
   * An app on a phone's Home Screen has its own storage, and no link opens in it, so one may be pasted.
   * @param {string} text @param {ConfirmHandOver} confirm @returns false if it is this player's own
   */
  async useTyped(text, confirm) {
    const [, kind, pasted] = /[?&](link|code)=([\w-]+)/.exec(text) ?? [];
    if (kind === "link" || text.includes("/compete/identity")) return this.useLink(pasted);
    const code = (pasted ?? text).slice(0, 200);
    try {
      if (!(await this.#preview("sign-in/preview", BY_CODE, code))) return false;
    } catch (error) {
      const name = Object(error).key === "signIn.wrongCode" && (await storageOpenedBy(code));
      if (!name) throw error;
      if (await agreeToHandOver(this.session, confirm)) await handOver(this.session, { name });
    }
    if (this.offer && !this.offer.isInUse) await this.accept(null);
    else this.listeners.tell();
    return true;
  }

  /** Looking at a link changes nothing, and does not use it up. @param {string} code */
  useLink(code) {
    return this.#preview("transfers/preview", BY_LINK, code).finally(() => this.listeners.tell());
  }

  /** @param {ConfirmHandOver | null} confirm null if the games on this device are the person's own */
  async accept(confirm) {
    if (!this.offer || this.#isBusy) return;
    const { route, code } = this.offer;
    this.#isBusy = true;
    try {
      if (confirm && !(await agreeToHandOver(this.session, confirm))) return;
      const { token } = await this.#send(route, code);
      const next = { token, code: route === BY_CODE ? code : undefined };
      if (await signInWith(next, !confirm, this.session)) this.listeners.tell("done");
    } finally {
      this.#isBusy = false;
    }
  }

  /** @param {string} previewRoute @param {string} route @param {string} code */
  async #preview(previewRoute, route, code) {
    this.offer = null;
    const profile = await this.#send(previewRoute, code);
    if (profile.you) return false;
    const [own, { has_code, devices }] = [await askAsPlayer("GET", "player"), await fetchAccount()];
    this.offer = {
      ...{ profile, route, code },
      isInUse: await isInUse(this.session),
      hasOtherWaysIn: has_code || devices.length > 1,
      hasBan: own.banned || profile.banned,
    };
    return true;
  }

  /** @param {string} route @param {string} code */
  async #send(route, code) {
    try {
      return await askAsPlayer("POST", route, { code });
    } catch (error) {
      if (hasServer && !["server.unknown", "server.refused"].includes(Object(error).key))
        throw error;
      this.offer = null;
      this.listeners.tell();
      throw new Refusal(route.startsWith(BY_CODE) ? "signIn.wrongCode" : "link.dead");
    }
  }
}

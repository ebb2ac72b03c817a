// What the You screen shows, and what the player can do there.

import { deleteEverything } from "../../services/account.js";
import { copyListeners, copyNow, copyStatus, keepOnlyHere } from "../../services/copy/copy.js";
import { tileSetItem } from "../../services/copy/items.js";
import { anotherTokenFor, fetchAccount, signOutDevice } from "../../services/devices.js";
import { agreeToHandOver, handOver, setAsideBy } from "../../services/hand-over.js";
import { Listeners } from "../../services/listeners.js";
import { forgetOtherToken, mergePlayer, otherPlayers } from "../../services/other-players.js";
import { askAsPlayer, ownToken, saveName } from "../../services/player.js";
import { rememberCode } from "../../services/sign-in-code.js";
import { loadTileSets } from "../../services/storage/tile-sets.js";

/** @import {ConfirmHandOver} from "../../services/hand-over.js" */
/** @import {Session} from "../../services/session.js" */
/** @typedef {Awaited<ReturnType<Account["ask"]>>} Online */

export class Account {
  /** @type {Listeners<void>} */
  listeners = new Listeners();
  /** Null until the server has answered. @type {Online | null} */
  online = null;
  /** The sign-in code, if it was made just now. The server has only its hash. @type {any} */
  newCode = null;
  /** The link to another device, if it was made just now. @type {any} */
  invite = null;
  /** @type {"open" | "used" | "expired" | null} */
  linkState = null;
  hasTileSets = false;

  /** @param {Session} session @param {AbortSignal} signal */
  constructor(session, signal) {
    this.session = session;
    copyListeners.add(() => this.listeners.tell(), signal);
    loadTileSets().then(
      (sets) => this.#change({ hasTileSets: sets.length > 0 }),
      // Backing up says what is wrong.
      () => {},
    );
  }

  /** @param {Partial<Account>} changes */
  #change(changes) {
    Object.assign(this, changes);
    this.listeners.tell();
  }

  async ask() {
    const account = await fetchAccount();
    /** @type {import("../../services/player.js").Profile & {transfer: "open" | "used" | null}} */
    const profile = await askAsPlayer("GET", "player");
    const others = await otherPlayers(account.player);
    return { ...account, ...profile, others, setAside: setAsideBy(account) };
  }

  /** @param {Online} online */
  update(online) {
    const wasOpen = this.linkState === "open" || this.linkState === "expired";
    this.#change({
      online,
      linkState: online.transfer ?? (wasOpen ? "expired" : null),
      invite: online.transfer === "open" ? this.invite : null,
      newCode: online.has_code ? this.newCode : null,
    });
  }

  get copy() {
    return copyStatus();
  }

  /** @param {boolean} only */
  keepOnlyHere(only) {
    // The copy's status tells of a failure, and the next try comes by itself.
    keepOnlyHere(only, this.session).catch(() => {});
    this.listeners.tell();
  }

  /** @param {boolean} wanted or else they are taken off the server */
  async copyTileSets(wanted) {
    const sent = wanted ? (await loadTileSets()).map(tileSetItem) : [];
    const gone = this.copy.tileSets.filter((key) => !sent.some((item) => item.key === key));
    const extra = [...sent, ...gone.map((key) => ({ key, data: "", turns: "" }))];
    await copyNow(this.session, { extra });
  }

  /** @param {string} name @returns as it is stored */
  rename(name) {
    return saveName(name);
  }

  /** @param {() => Promise<boolean>} confirmReplacing */
  async makeCode(confirmReplacing) {
    // Asked now, since another device may have made one.
    if ((await fetchAccount()).has_code && !(await confirmReplacing())) return;
    const newCode = await askAsPlayer("POST", "sign-in-code");
    rememberCode(newCode.code);
    this.#change({ newCode });
  }

  async makeLink() {
    this.#change({ invite: await askAsPlayer("POST", "transfers"), linkState: "open" });
  }

  /** @returns {Promise<boolean>} false if it has just been used */
  async withdrawLink() {
    const { withdrawn } = await askAsPlayer("DELETE", "transfers");
    this.#change({ invite: null, linkState: withdrawn ? null : "used" });
    return withdrawn;
  }

  /** It ends any link too. @param {string} id */
  async signOut(id) {
    await signOutDevice(id);
    this.#change({ invite: null, linkState: null });
  }

  /** Its devices stay signed in, since the backup may be of one that is in use. @param {string} token */
  merge(token) {
    return mergePlayer(token, true, this.session);
  }

  /** @param {string} token */
  forget(token) {
    forgetOtherToken(token);
  }

  /** @param {ConfirmHandOver} confirm */
  async handOver(confirm) {
    if (await agreeToHandOver(this.session, confirm)) await handOver(this.session);
  }

  /** That storage was signed out then, so it needs a new token. */
  async openSetAside() {
    const name = this.online?.setAside?.name;
    await handOver(this.session, { name, token: await anotherTokenFor(await ownToken()) });
  }

  async deleteEverything() {
    await deleteEverything(this.session).finally(() => this.listeners.tell());
  }
}

// The games in My games, and those that were deleted there just now.

import { Refusal } from "../../core/refusal.js";
import { forgetGame } from "../../services/forget-game.js";
import { Listeners } from "../../services/listeners.js";
import { gamesOfOtherSeats } from "../../services/room-games.js";
import {
  activeEntries,
  allSummaries,
  deleteArchived,
  findGame,
} from "../../services/storage/archive.js";

/** @import {Summary} from "../../services/storage/archive.js" */

const AT_FIRST = 20;

export class GameList {
  /** @type {Listeners<void>} */
  listeners = new Listeners();
  /** @type {Summary[]} */
  #games = [];
  /**
   * How to bring each back. Their rows stay, so a second tap cannot land on the next game.
   * @type {Map<string, {summary: Summary, restore: () => Promise<void>}>}
   */
  #deleted = new Map();

  /** @param {import("../../services/session.js").Session} session @param {number} limit of rows */
  constructor(session, limit) {
    this.session = session;
    this.limit = Math.max(AT_FIRST, limit);
  }

  get kept() {
    return this.#games.filter(({ notes }) => !this.isDeleted(notes.id));
  }

  /** Newest first, with the deleted ones. */
  get rows() {
    const all = [...this.kept, ...[...this.#deleted.values()].map(({ summary }) => summary)];
    return all.sort((a, b) => b.notes.updated - a.notes.updated);
  }

  /** @param {string} id */
  isDeleted(id) {
    return this.#deleted.has(id);
  }

  /** @param {(share: number) => void} onProgress */
  async load(onProgress) {
    try {
      const [all, others] = [await allSummaries(onProgress), gamesOfOtherSeats()];
      this.#games = all.filter(({ notes }) => !others.has(notes.id));
    } catch {
      this.#games = activeEntries();
      throw new Refusal("storage.partList");
    } finally {
      this.listeners.tell();
    }
  }

  raiseLimit() {
    this.limit += 2 * AT_FIRST;
    this.listeners.tell();
  }

  /** @param {string} id */
  async resume(id) {
    this.session.resume(await savedGame(id));
  }

  /** @param {Summary} summary */
  async remove(summary) {
    const { id } = summary.notes;
    if (this.isDeleted(id)) return;
    const saved = await savedGame(id);
    const undoDeletion = await deleteArchived(saved);
    if (this.isDeleted(id)) return;
    const putBack = forgetGame(this.session, saved);
    const restore = async () => {
      await undoDeletion();
      if (this.#deleted.delete(id)) putBack();
    };
    this.#deleted.set(id, { summary, restore });
    this.listeners.tell();
  }

  /** It is listed again after the next `load`. @param {string} id */
  async restore(id) {
    await this.#deleted.get(id)?.restore();
  }
}

/** @param {string} id */
async function savedGame(id) {
  const saved = await findGame(id);
  if (!saved) throw new Refusal("games.missing");
  return saved;
}

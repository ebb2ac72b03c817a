// The player's own tile sets, as last read from storage.

import { Listeners } from "../../services/listeners.js";
import { settings } from "../../services/storage/settings.js";
import { loadTileSets } from "../../services/storage/tile-sets.js";

export class OwnTileSets {
  /** @type {Listeners<void>} */
  listeners = new Listeners();
  /** @type {import("../../services/storage/tile-sets.js").TileSet[]} */
  all = [];

  /** Whether the player's look is one of them. */
  get isOneChosen() {
    return this.all.some(({ id }) => id === settings.look);
  }

  async load() {
    const stored = await loadTileSets();
    if (!stored.length && !this.all.length) return;
    this.all = stored;
    this.listeners.tell();
  }
}

// The tile set that is being edited. Each change is saved by itself, as it is made.

import { Refusal } from "../../core/refusal.js";
import { shrinkPicture } from "../../services/files/pictures.js";
import { Listeners } from "../../services/listeners.js";
import { t } from "../../services/messages.js";
import { changeSettings, settings } from "../../services/storage/settings.js";
import {
  changeTileSet,
  deleteTileSet,
  loadTileSets,
  saveTileSets,
  TILE_COUNT,
} from "../../services/storage/tile-sets.js";
import { firstTiles } from "../../widgets/swatch.js";

/** @import {Face, TileSet} from "../../services/storage/tile-sets.js" */

export const VALUES = firstTiles(TILE_COUNT);

/** @param {TileSet} set @param {number} value @param {Face} changes an empty part is removed */
function changeFace({ tiles }, value, changes) {
  const parts = Object.entries({ ...tiles[value], ...changes }).filter(([, part]) => part);
  if (parts.length) tiles[value] = Object.fromEntries(parts);
  else delete tiles[value];
}

export class TileSetEditor {
  /** @type {Listeners<void>} */
  listeners = new Listeners();
  /** The value of the tile that is being edited. */
  selected = VALUES[0];
  /** A new set is stored with its first change. */
  #isStored = false;
  #isDeleted = false;
  #picturesLoading = 0;
  /** @type {Promise<unknown>} */
  #lastWrite = Promise.resolve();

  /** @param {string} id */
  constructor(id) {
    /** @type {TileSet} */
    this.set = { id, name: t("set.untitled"), tiles: {} };
  }

  /** The tiles that pictures would fill: the selected one, and those above it. */
  get valuesToFill() {
    return VALUES.filter((value) => value >= this.selected);
  }

  /** Reads the stored set. @returns false if another tab has deleted it */
  async load() {
    const set = (await loadTileSets()).find(({ id }) => id === this.set.id);
    if (set) this.#take(set);
    this.listeners.tell();
    return Boolean(set) || !this.#isStored || this.#isDeleted;
  }

  /** The set, once every change so far is in it. */
  async savedSet() {
    await this.#lastWrite;
    return this.set;
  }

  /** @param {number} value */
  select(value) {
    this.selected = value;
    this.listeners.tell();
  }

  /** @param {string} name */
  rename(name) {
    return this.#save((set) => Object.assign(set, { name: name.trim() || t("set.untitled") }));
  }

  /** @param {Face} changes to the selected tile */
  changeFace(changes) {
    const { selected } = this;
    return this.#save((set) => changeFace(set, selected, changes));
  }

  /**
   * They go on loading if the player leaves.
   * @param {File[]} files @param {(at: number) => void} onProgress counts from 1
   * @returns false if the set was deleted meanwhile
   */
  async addPictures(files, onProgress) {
    const values = this.valuesToFill;
    files.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
    this.#picturesLoading++;
    try {
      // All are read before any is used, so one bad file leaves the set as it was.
      /** @type {string[]} */
      const pictures = [];
      for (const file of files) {
        onProgress(pictures.length + 1);
        pictures.push(await shrinkPicture(file));
        if (this.#isDeleted) return false;
      }
      await this.#save((set) =>
        pictures.map((picture, at) => changeFace(set, values[at], { picture })),
      );
      return true;
    } finally {
      this.#picturesLoading--;
    }
  }

  /** @returns what restores the set, or null if it was never stored */
  async delete() {
    this.#isDeleted = true;
    const set = await this.savedSet();
    await deleteTileSet(set.id).catch((error) => {
      this.#isDeleted = false;
      throw error;
    });
    const wasChosen = settings.look === set.id;
    if (wasChosen) changeSettings({ look: "numbers" });
    if (!this.#isStored) return null;
    return async () => {
      await saveTileSets(set);
      if (wasChosen) changeSettings({ look: set.id });
    };
  }

  /** Makes it the player's look, unless nothing was ever put in it. */
  async use() {
    const { id } = await this.savedSet();
    if (this.#isStored || this.#picturesLoading) changeSettings({ look: id });
  }

  /** @param {(set: TileSet) => void} change */
  async #save(change) {
    const isNew = !this.#isStored && !this.#isDeleted;
    const writing = changeTileSet(this.set.id, change, isNew ? this.set : undefined).then((set) => {
      if (!set) throw new Refusal("set.gone");
      this.#take(set);
    });
    this.#lastWrite = writing.catch(() => {});
    await writing;
  }

  /** @param {TileSet} set as it is stored */
  #take(set) {
    this.set = set;
    this.#isStored = true;
  }
}

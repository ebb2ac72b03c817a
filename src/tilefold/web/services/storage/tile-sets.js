// The player's own tile sets: how they are kept, and their file. docs/formats.md has the format.

import { isTile } from "../../core/board.js";
import { isObject } from "../../core/checks.js";
import { Refusal } from "../../core/refusal.js";
import { isStoredPicture } from "../files/pictures.js";
import { onStoreChanged, transact } from "./database.js";
import { isId, newId } from "./saved-game.js";
import { isNewer, upgrade, withVersion } from "./upgrades.js";

/**
 * @typedef {object} Face what a tile shows in place of its number
 * @property {string} [label]
 * @property {string} [caption] a small line under the label
 * @property {string} [picture] a data: address
 * @property {string} [fill]
 * @property {string} [ink]
 */
/** @typedef {{id: string, name: string, tiles: Record<string, Face>}} TileSet */

export const FORMAT = "tilefold-tile-sets";
export const MAX_TEXT = 60;
export const TILE_COUNT = 17;
const STORE = "tile-sets";

/** In this tab or another. @param {() => void} listener @param {AbortSignal} [signal] */
export const onTileSetsChanged = (listener, signal) => onStoreChanged(STORE, listener, signal);

/** @returns {Promise<TileSet[]>} */
export async function loadTileSets() {
  const stored = await transact([STORE], "readonly", (sets) => sets.getAll());
  return stored.flatMap((entry) => upgrade("tile-set", entry)?.set ?? []);
}

/** All or none. @param {TileSet[]} sets */
export const saveTileSets = (...sets) =>
  transact([STORE], "readwrite", (store) => {
    for (const set of sets) store.put(withVersion("tile-set", { set }), set.id);
    return store.count();
  });

/**
 * Changes the set as it is stored now, so that what another tab did to it stays.
 * @param {string} id @param {(set: TileSet) => void} change
 * @param {TileSet} [blank] what to start from if there is none; without it, a deleted set stays so
 * @returns {Promise<TileSet | undefined>}
 */
export async function changeTileSet(id, change, blank) {
  /** @type {TileSet | undefined} */
  let set;
  await transact([STORE], "readwrite", (store) => {
    const request = store.get(id);
    request.onsuccess = () => {
      set = request.result ? upgrade("tile-set", request.result)?.set : structuredClone(blank);
      if (!set) return;
      change(set);
      store.put(withVersion("tile-set", { set }), id);
    };
    return request;
  });
  return set;
}

/** @param {string} id */
export const deleteTileSet = (id) => transact([STORE], "readwrite", (sets) => sets.delete(id));

/** @param {TileSet[]} sets */
export const tileSetsFile = (sets) => withVersion("tile-sets", { format: FORMAT, sets });

/** Keeps only what a set may hold, so a file can run and load nothing. @param {any} file */
export async function readTileSets(file) {
  if (isNewer("tile-sets", file)) throw new Refusal("fault.newer");
  const current = upgrade("tile-sets", file);
  if (current?.format !== FORMAT || !Array.isArray(current.sets)) throw new Refusal("set.foreign");
  const sets = [];
  for (const set of current.sets) sets.push(await readSet(set));
  return sets;
}

/** Cut so that a number always fits. @param {string} name */
const withoutNumber = (name) => name.replace(/ \(\d+\)$/, "").slice(0, MAX_TEXT - 6);

/**
 * Adds the sets that are new. One that differs from its namesake here is kept beside it, with a
 * number after its name.
 * @param {TileSet[]} sets
 */
export async function mergeTileSets(sets) {
  const kept = await loadTileSets();
  const content = (/** @type {TileSet} */ { name, tiles }) =>
    JSON.stringify([
      withoutNumber(name),
      Object.entries(tiles).map(([n, face]) => [n, Object.entries(face).sort()]),
    ]);
  const added = [];
  for (const set of sets) {
    if (kept.some((other) => content(other) === content(set))) continue;
    const fresh = { ...set, id: kept.some(({ id }) => id === set.id) ? newId() : set.id };
    for (let number = 2; kept.some(({ name }) => name === fresh.name); number++) {
      fresh.name = `${withoutNumber(set.name)} (${number})`;
    }
    kept.push(fresh);
    added.push(fresh);
  }
  await saveTileSets(...added);
  return added;
}

/** @param {unknown} text */
const isText = (text) => typeof text === "string" && text.length <= MAX_TEXT;
/** @param {unknown} text */
const isColour = (text) => typeof text === "string" && /^#[0-9a-f]{6}$/i.test(text);

const FACE_CHECKS = { label: isText, fill: isColour, ink: isColour, picture: isStoredPicture };

/** @param {any} set @returns {Promise<TileSet>} */
async function readSet(set) {
  const damaged = (/** @type {string} */ part) => new Refusal("set.damaged", { part });
  if (!isText(set?.name)) throw damaged("name");
  if (!isObject(set.tiles)) throw damaged("tiles");
  /** @type {Record<string, Record<string, string>>} */
  const tiles = {};
  for (const [key, face] of Object.entries(set.tiles)) {
    const value = Number(key);
    if (!isTile(value) || value > 2 ** TILE_COUNT || !isObject(face))
      throw damaged(key.slice(0, 20));
    tiles[value] = {};
    for (const [part, check] of Object.entries(FACE_CHECKS)) {
      if (face[part] === undefined) continue;
      if (!(await check(face[part]))) throw damaged(`${value}: ${part}`);
      tiles[value][part] = face[part];
    }
  }
  return { id: isId(set.id) ? set.id : newId(), name: set.name, tiles };
}

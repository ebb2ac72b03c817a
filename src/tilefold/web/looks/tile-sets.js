// The player's own tile sets: how they are kept, and their file. docs/formats.md has the format.

import { isTile } from "../core/board.js";
import { Refusal } from "../refusal.js";
import { transact } from "../storage/database.js";
import { isId, newId } from "../storage/desk.js";
import { isStoredPicture } from "./pictures.js";

/** @import {Face} from "./faces.js" */
/** @typedef {{id: string, name: string, tiles: Record<string, Face>}} TileSet */

export const FORMAT = "tilefold-tile-sets";
const VERSION = 1;
export const MAX_TEXT = 60;
export const TILE_COUNT = 17;

const CHANNEL = "tilefold-tile-sets";
const changes = new BroadcastChannel(CHANNEL);

/** In this tab or another. @param {() => void} listener */
export function onTileSetsChanged(listener) {
  new BroadcastChannel(CHANNEL).onmessage = listener;
}

/** @returns {Promise<TileSet[]>} */
export async function loadTileSets() {
  const stored = await transact(["tile-sets"], "readonly", (sets) => sets.getAll());
  return stored.filter((entry) => entry?.version === VERSION).map((entry) => entry.set);
}

/** All or none. @param {TileSet[]} sets */
export async function saveTileSets(...sets) {
  await transact(["tile-sets"], "readwrite", (store) => {
    for (const set of sets) store.put({ version: VERSION, set }, set.id);
    return store.count();
  });
  changes.postMessage(null);
}

/** @param {string} id */
export async function deleteTileSet(id) {
  await transact(["tile-sets"], "readwrite", (sets) => sets.delete(id));
  changes.postMessage(null);
}

/** @param {TileSet[]} sets */
export const tileSetsFile = (sets) => ({ format: FORMAT, version: VERSION, sets });

/** Keeps only what a set may hold, so a file can run and load nothing. @param {any} file */
export async function readTileSets(file) {
  if (file?.format !== FORMAT || !Array.isArray(file.sets)) throw new Refusal("set.foreign");
  if (file.version !== VERSION) throw new Refusal("fault.newer");
  const sets = [];
  for (const set of file.sets) sets.push(await readSet(set));
  return sets;
}

/**
 * Adds the sets that are new. One that differs from its namesake here is kept beside it.
 * @param {TileSet[]} sets
 */
export async function mergeTileSets(sets) {
  const kept = await loadTileSets();
  const content = (/** @type {TileSet} */ { name, tiles }) =>
    JSON.stringify([
      name,
      Object.entries(tiles).map(([n, face]) => [n, Object.entries(face).sort()]),
    ]);
  const added = [];
  for (const set of sets) {
    if (kept.some((other) => content(other) === content(set))) continue;
    const fresh = { ...set, id: kept.some(({ id }) => id === set.id) ? newId() : set.id };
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
/** @param {unknown} value */
const isObject = (value) => Object(value) === value && !Array.isArray(value);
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

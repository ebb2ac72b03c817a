// What this browser holds, as the items of the server's copy, and taking such items in.
// docs/formats.md lists them. They are small, so that a change sends little.

import { isObject } from "../../core/checks.js";
import { isCount } from "../../core/game.js";
import { fingerprint } from "../files/fingerprint.js";
import { parseJson } from "../files/text.js";
import { pauseIfDue } from "../pauses.js";
import { gameIds, loadBookmarks, loadGame } from "../storage/active-games.js";
import { loadBests, raiseBest } from "../storage/bests.js";
import { resumeGames } from "../storage/in-progress.js";
import { playersSettings } from "../storage/keeping.js";
import { keysFrom, readText } from "../storage/local.js";
import { textOf } from "../storage/merge.js";
import { checkVersion } from "../storage/merge-games.js";
import { progressFile, readProgressFile } from "../storage/progress.js";
import { isBlank } from "../storage/saved-game.js";
import { changeSettings, choiceTimes, knownSettings } from "../storage/settings.js";
import { mergeTileSets, readTileSets, tileSetsFile } from "../storage/tile-sets.js";
import { upgrade, withVersion } from "../storage/upgrades.js";

/** @import {Session} from "../session.js" */
/** @import {Version} from "../storage/merge.js" */
/** @typedef {{key: string, data: string, turns: string}} Item */

const LEARN_PARTS = 64;

/** @param {string} id */
export const gameKey = (id) => `game/${id}`;

/** @param {Version} version @returns {Item} */
export const gameItem = (version) => ({
  key: gameKey(version.notes.id),
  data: textOf(version),
  turns: version.turns,
});

/** @param {string} key @param {object} data @returns {Item} */
const plainItem = (key, data) => ({ key, data: JSON.stringify(data), turns: "" });

/** @param {string} kind @param {string} name @param {unknown} value @param {number} [at] */
const valueItem = (kind, name, value, at) =>
  plainItem(`${kind}/${encodeURIComponent(name)}`, withVersion(kind, { value, at }));

/** @param {import("../storage/tile-sets.js").TileSet} set */
export const tileSetItem = (set) => plainItem(`tiles/${set.id}`, tileSetsFile([set]));

/** What was made from each stored text, while that stays the same. @type {Map<string, [unknown, Item[]]>} */
const remembered = new Map();

/** @param {string} name @param {unknown} source @param {() => Item[]} make */
function cached(name, source, make) {
  const earlier = remembered.get(name);
  const items = earlier && earlier[0] === source ? earlier[1] : make();
  remembered.set(name, [source, items]);
  return items;
}

/** The game in play is not read back, since that replays it. @param {Session} session */
const activeGameItems = (session) =>
  gameIds().flatMap((id) =>
    cached(id, readText(`game:${id}`), () => {
      const { notes, game } = session;
      const saved = id === notes.id ? { notes, game, pages: 0 } : loadGame(id);
      if (!saved || isBlank(saved)) return [];
      const turns = saved.game.turns.join("");
      return [gameItem({ notes: saved.notes, header: saved.game.header, turns })];
    }),
  );

function settingItems() {
  const times = choiceTimes();
  return Object.entries(playersSettings()).map(([name, value]) =>
    valueItem("setting", name, value, times[name] || undefined),
  );
}

/** Each part is a whole file of progress, with only some of the entries. */
function learnItems() {
  const file = progressFile() ?? {};
  const sections = Object.entries(file).filter(([, entries]) => isObject(entries));
  /** @type {Record<number, any>} */
  const parts = {};
  for (const [name, entries] of sections) {
    for (const id of Object.keys(entries).sort()) {
      const part = Number.parseInt(fingerprint(id), 36) % LEARN_PARTS;
      parts[part] ??= { ...file, ...Object.fromEntries(sections.map(([name]) => [name, {}])) };
      parts[part][name][id] = entries[id];
    }
  }
  return Object.entries(parts).map(([part, data]) => plainItem(`learn/${part}`, data));
}

/**
 * All that is in localStorage. It is read with no wait, so it can be sent as the page closes.
 * @param {Session} session
 */
export function localItems(session) {
  session.catchUp();
  const games = activeGameItems(session);
  const isSent = (/** @type {string} */ id) => games.some(({ key }) => key === gameKey(id));
  const { current, byRules } = loadBookmarks();
  const board = {
    current: isSent(current) ? current : "",
    in_progress: Object.values(byRules).filter(isSent),
  };
  return [
    ...games,
    ...(games.length ? [plainItem("board", withVersion("board", board))] : []),
    ...Object.entries(loadBests().scores).map(([key, score]) => valueItem("best", key, score)),
    ...settingItems(),
    ...cached("learn", keysFrom("progress:").sort().map(readText).join(), learnItems),
  ];
}

/** The games among them, by key; null for one that cannot be read. @param {Item[]} items */
export async function readGames(items) {
  /** @type {Map<string, Version | null>} */
  const games = new Map();
  for (const { key, data, turns } of items.filter(({ key }) => key.startsWith("game/"))) {
    const stored = upgrade("game", parseJson(data));
    const version = stored && checkVersion({ ...stored, turns });
    games.set(key, version && key === gameKey(version.notes.id) ? version : null);
    await pauseIfDue();
  }
  return games;
}

/**
 * The later choice stands, in whatever order the two arrive.
 * @param {string} name @param {{value: unknown, at?: any}} entry @param {boolean} isChangedHere
 */
function takeSetting(name, entry, isChangedHere) {
  const [theirs, ours] = [isCount(entry.at) ? entry.at : 0, choiceTimes()[name] ?? 0];
  if (theirs > ours || (theirs === ours && !isChangedHere))
    changeSettings({ [name]: entry.value }, theirs);
}

/**
 * Takes in an item that is not a game.
 * @param {Item} item
 * @param {{isChangedHere: boolean, isPlaying: boolean}} here a setting that has changed here stays
 *   unless the other is later, and the board that the player is using stays
 * @returns {Promise<boolean>} false if this release cannot read it
 */
export async function takeItem({ key, data }, { isChangedHere, isPlaying }) {
  if (!data) return true;
  const stored = parseJson(data);
  const [kind, encoded = ""] = key.split("/");
  /** @type {() => unknown} */
  let take;
  try {
    const [name, entry] = [decodeURIComponent(encoded), upgrade(kind, stored)];
    const setting = kind === "setting" && knownSettings({ [name]: entry.value });
    if (kind === "learn") take = readProgressFile(stored ?? null);
    else if (kind === "best" && isCount(entry.value)) take = () => raiseBest(name, entry.value);
    else if (setting && name in setting) take = () => takeSetting(name, entry, isChangedHere);
    else if (kind === "board" && Array.isArray(entry.in_progress))
      take = () => resumeGames({ ...entry, current: isPlaying ? "" : entry.current }, "device");
    else if (kind === "tiles") take = mergeTileSets.bind(null, await readTileSets(stored));
    else return false;
  } catch {
    return false;
  }
  await take();
  return true;
}

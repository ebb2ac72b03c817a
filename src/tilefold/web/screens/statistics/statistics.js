// Which games the statistics count.

import { topTileIn } from "../../core/played-board.js";
import { rulesKey } from "../../core/rules.js";
import { Listeners } from "../../services/listeners.js";
import { finishedGames, isCoachedThroughout } from "../../services/own-games.js";
import { pauseIfDue } from "../../services/pauses.js";
import { allSummaries } from "../../services/storage/archive.js";
import { bestScore } from "../../services/storage/bests.js";
import { idsInProgress } from "../../services/storage/in-progress.js";
import { whyNoBest } from "../../services/storage/saved-game.js";

/** @import {Summary} from "../../services/storage/archive.js" */
/** @typedef {Summary & {key: string, top: number}} Counted with its rules' key, and its top tile */

const RECENT_GAMES = 30;

export class Statistics {
  /** @type {Listeners<void>} */
  listeners = new Listeners();
  /** Each set of rules that has been played, by key. @type {Map<string, Summary["header"]["rules"]>} */
  rulesPlayed = new Map();
  /** Under the chosen rules, newest first. @type {Counted[]} */
  counted = [];
  /** The latest finished ones, for the charts. @type {Summary[]} */
  recent = [];
  /** Some games are counted only if `everything` is. */
  hasOthers = false;
  /** @type {Counted[]} */
  #games = [];

  /** @param {string} rules their key @param {boolean} everything */
  constructor(rules, everything) {
    this.rules = rules;
    this.everything = everything;
  }

  get best() {
    return bestScore(this.rules);
  }

  /** @param {(share: number) => void} onProgress */
  async load(onProgress) {
    const games = [];
    for (const game of await allSummaries(onProgress)) {
      games.push({ ...game, key: rulesKey(game.header.rules), top: topTileIn(game.board) });
      await pauseIfDue();
    }
    this.#games = games;
    this.rulesPlayed = new Map(games.map(({ key, header }) => [key, header.rules]));
    this.choose({});
  }

  /** @param {{rules?: string, everything?: boolean}} changes */
  choose(changes) {
    Object.assign(this, changes);
    if (!this.rulesPlayed.has(this.rules)) this.rules = this.#games[0]?.key ?? "";
    const inProgress = idsInProgress();
    const all = this.#games.filter(({ key }) => key === this.rules);
    const own = all.filter(
      ({ notes, header, over, played }) =>
        // With no move on the board, it is a new game that was taken back.
        played && !whyNoBest(notes, header.assisted) && (over || !inProgress.includes(notes.id)),
    );
    this.counted = this.everything ? all : own;
    this.recent = latestOfEachKind(finishedGames(all));
    this.hasOthers = own.length < all.length;
    this.listeners.tell();
  }
}

/** @param {Summary} game */
export const isCoached = ({ notes }) => notes.rescues !== undefined;

/** Coached games, and those played alone; still newest first. @param {Summary[]} games */
function latestOfEachKind(games) {
  const kinds = [
    games.filter(({ notes, played }) => isCoachedThroughout(notes, played)),
    games.filter((game) => !isCoached(game)),
  ];
  const shown = new Set(kinds.flatMap((kind) => kind.slice(0, RECENT_GAMES)));
  return games.filter((game) => shown.has(game));
}

// The terms of a race against a recorded game.

import { topTile } from "../core/board.js";
import { Game, unpackTurn } from "../core/game.js";
import { Refusal } from "../core/refusal.js";
import { makeRules } from "../core/rules.js";
import { utcDay } from "./attempts.js";
import { gameLink, home } from "./files/links.js";
import { gameAt, isInMyGames } from "./game-reference.js";
import { addressOf } from "./navigation.js";
import { findGame } from "./storage/archive.js";

/** @import {Rules} from "../core/rules.js" */
/** @typedef {ReturnType<typeof recordedTerms>} RecordedTerms */

// In milliseconds: for a turn with no time; and for one during which its player walked away.
const [STEADY_WAIT, LONGEST_WAIT] = [500, 60_000];
// Times that are this coarse make a link much shorter.
const LINK_PRECISION = 100;

/** @param {string} path @param {string} reference @param {string} [id] of a race under way */
export const recordedAddress = (path, reference, id) =>
  addressOf(path, { rival: "recorded", game: reference, id });

/** Today's daily game would give away tiles that others have yet to play. @param {string} reference */
export async function isOpenDaily(reference) {
  const notes = isInMyGames(reference) ? (await findGame(reference))?.notes : null;
  return notes?.origin === "daily" && new Date(notes.started).toISOString() >= utcDay();
}

/**
 * The race is to the game's winning tile, or to the highest that it made if that is lower, and lasts
 * as long as that took. If it made no new top tile, the race is for points.
 * @param {Game} game
 */
function recordedTerms(game) {
  const { start, rules } = game;
  const made = game.tops.filter(
    ({ tile, turn }) => turn <= game.played && tile > topTile(start.board),
  );
  const highest = Math.max(...made.map(({ tile }) => tile));
  const last =
    made.find(({ tile }) => tile === rules.goal) ?? made.find(({ tile }) => tile === highest);
  // A race has no power-ups, though the recording plays its own.
  const plain = { ...rules, power_ups: false };
  const toTile = last && makeRules({ ...plain, goal: last.tile });
  const turns = game.turns.slice(0, toTile ? last.turn : game.played).map((packed) => {
    const turn = unpackTurn(packed);
    return { ...turn, time: Math.min(turn.time ?? STEADY_WAIT, LONGEST_WAIT) };
  });
  const own = /** @type {Rules} */ (toTile ?? makeRules({ ...plain, goal: "endless" }));
  return {
    rules: own,
    recordedRules: { ...rules, goal: own.goal },
    start,
    turns,
    seconds: Math.floor(turns.reduce((sum, { time }) => sum + time, 0) / 1000) + 1,
  };
}

/** @param {string} reference */
export async function recordedRaceAt(reference) {
  if (await isOpenDaily(reference)) throw new Refusal("recorded.sealed");
  const game = await gameAt(reference);
  if (!game.played) throw new Refusal("recorded.empty");
  return recordedTerms(game);
}

/** A link with the part of the game that is raced, and its times. @param {Game} game */
export async function challengeLink(game) {
  const { recordedRules, start, turns } = recordedTerms(game);
  const raced = new Game(recordedRules, start);
  let [exact, written] = [0, 0];
  for (const turn of turns) {
    exact += turn.time;
    const time = LINK_PRECISION * Math.round(exact / LINK_PRECISION) - written;
    written += time;
    raced.play({ ...turn, time });
  }
  raced.assisted = game.assisted;
  const [, code] = (await gameLink(raced, { withTimes: true })).split("#game=");
  return home() + recordedAddress("/compete/race", `link.${code}`);
}

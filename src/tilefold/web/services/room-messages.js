// What the server says of a room, as the page reads it. docs/api.md describes the messages.

import { clockText } from "./messages.js";

/** @import {Rules} from "../core/rules.js" */
/**
 * @typedef {object} RoomState
 * @property {string} title
 * @property {Rules} rules
 * @property {number | null} seconds
 * @property {number | null} tries how many each player has, in a round that is open until a date
 * @property {{rules: Rules, seconds: number}} next
 * @property {number} round
 * @property {number} term
 * @property {number} first_round
 * @property {number} now
 * @property {number | null} starts_at
 * @property {number | null} deadline
 * @property {string | null} ended
 * @property {number | null} votes_until
 * @property {boolean} locked
 * @property {boolean} closed
 * @property {number} expires
 * @property {"host" | "guest" | "projector" | null} role
 * @property {Own | null} you
 * @property {string | null} claim
 * @property {{projector: string, claims: Claim[]} | null} host
 * @property {string | null} refused
 *
 * @typedef {{seat: number, name: string | null, number: number, tries: number}
 *   & Record<"may_rename" | "plays" | "in_round" | "removed" | "offers" | "finished", boolean>} Own
 * @typedef {{claim: number, name: string, seat: number | null}} Claim
 * @typedef {{seat: number, name: string | null}
 *   & Record<"here" | "plays" | "offers" | "removed" | "erased", boolean>} Member
 * @typedef {{rank: number, seat: number, score: number, tile: number, seconds: number | null}} Place
 * @typedef {{rank: number, seat: number, points: number, wins: number}} Total
 * @typedef {{round: number, final: boolean, places: Place[], boards: string[], tally: Total[]}} Standings
 */

/** The server sends each line as a list. @param {number[]} line @returns {Place & {points?: number}} */
export const placeOf = ([rank, seat, score, tile, seconds, points]) => ({
  rank,
  seat,
  score,
  tile,
  seconds,
  points,
});

/** @param {any} message @returns {Standings} */
export const readStandings = (message) => ({
  ...message,
  places: message.places.map(placeOf),
  tally: message.tally.map((/** @type {number[]} */ [rank, seat, points, wins]) => ({
    rank,
    seat,
    points,
    wins,
  })),
});

/** The time to the winning tile, or else the score. @param {Place} place */
export const resultText = ({ score, seconds }) =>
  seconds === null
    ? String(score)
    : `${clockText(Math.floor(seconds))}.${Math.floor(10 * seconds) % 10}`;

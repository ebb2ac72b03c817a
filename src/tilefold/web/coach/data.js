// The coach's two files. Mirrors ai/coach/data.py; docs/coach.md describes their format.

import { Refusal } from "../core/refusal.js";
import {
  BEGINNER_LEVEL,
  CASUAL_LEVEL,
  CHANCE_INPUTS,
  CHANCE_WEIGHTS,
  COMPARISONS,
  MANNERS,
} from "./chances.js";
import { DESIGNS, WEIGHTS } from "./network.js";
import { UNIT } from "./regression.js";

/**
 * @typedef {object} Coach
 * @property {Record<string, Int16Array>} weights by size
 * @property {import("./chances.js").ChanceData} chances
 */
/** @typedef {(lowBits: number) => number} NextNumber */
/** @typedef {ArrayBuffer | Uint8Array} Bytes */

const [GAP_BITS, WEIGHT_BITS, COUNT_BITS] = [0, 4, 2];

/**
 * Refuses a file that is damaged, or of a later format.
 * @param {Bytes} coachFile coach.bin @param {Bytes} chancesFile chances.bin @returns {Coach}
 */
export function readCoach(coachFile, chancesFile) {
  const inCoach = open(coachFile, "TFCOACH", 2);
  const inChances = open(chancesFile, "TFCHANCES", 1);
  const regression = (/** @type {number} */ inputs) =>
    fill(new Int32Array(inChances(COUNT_BITS) * (inputs + 2)), inChances);
  const profile = (/** @type {number} */ level) => ({
    level,
    manner: Array.from(fill(new Int16Array(MANNERS), inChances), (it) => it / UNIT),
  });
  return {
    weights: Object.fromEntries(
      Object.keys(DESIGNS).map((size) => [size, fill(new Int16Array(WEIGHTS), inCoach)]),
    ),
    chances: {
      weights: fill(new Int16Array(CHANCE_WEIGHTS), inChances),
      chance: regression(CHANCE_INPUTS),
      level: regression(MANNERS),
      signs: regression(COMPARISONS),
      beginner: profile(BEGINNER_LEVEL),
      casual: profile(CASUAL_LEVEL),
    },
  };
}

/** @param {Bytes} file @param {string} magic @param {number} newest version */
function open(file, magic, newest) {
  const bytes = new Uint8Array(file);
  const body = bytes.subarray(0, -4);
  const start = String.fromCharCode(...body.subarray(0, magic.length));
  if (start !== magic || crc32(body) !== new DataView(bytes.buffer).getUint32(body.length, true)) {
    throw new Refusal("coach.damaged");
  }
  if (body[magic.length] > newest) throw new Refusal("fault.newer");
  return numbersIn(body.subarray(magic.length + 1));
}

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  const table = Int32Array.from({ length: 256 }, (_, byte) => {
    let entry = byte;
    for (let bit = 0; bit < 8; bit++) entry = (entry >>> 1) ^ (entry & 1 ? 0xedb88320 : 0);
    return entry;
  });
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = (crc >>> 8) ^ table[(crc ^ bytes[at]) & 255];
  return ~crc >>> 0;
}

/** Reads exponential Golomb codes. @param {Uint8Array} bytes @returns {NextNumber} */
function numbersIn(bytes) {
  let at = 0;
  const bit = () => {
    if (at >> 3 >= bytes.length) throw new Refusal("coach.damaged");
    return (bytes[at >> 3] >> (7 - (at++ & 7))) & 1;
  };
  return (lowBits) => {
    let length = lowBits;
    while (!bit()) length++;
    let number = 1;
    while (length--) number = 2 * number + bit();
    return number - (1 << lowBits);
  };
}

/** @template {Int16Array | Int32Array} Weights @param {Weights} weights @param {NextNumber} next */
function fill(weights, next) {
  let place = -1;
  for (let left = next(COUNT_BITS); left > 0; left--) {
    place += next(GAP_BITS) + 1;
    const code = next(WEIGHT_BITS);
    if (place >= weights.length) throw new Refusal("coach.damaged");
    weights[place] = code & 1 ? -((code >> 1) + 1) : (code >> 1) + 1;
  }
  return weights;
}

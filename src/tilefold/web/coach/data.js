// The coach's file, coach.bin. Mirrors ai/coach/data.py; docs/coach.md describes the format.

import { Refusal } from "../core/refusal.js";
import { DESIGNS, WEIGHTS } from "./network.js";
import { FOUR_CHANCES, networkScaleName } from "./scale.js";

/** @import {Scale} from "./scale.js" */
/**
 * @typedef {object} Coach
 * @property {Record<string, Int16Array>} weights by size
 * @property {Record<string, Scale>} scales by name
 */
/** @typedef {(lowBits: number) => number} NextNumber */

const MAGIC = "TFCOACH";
const VERSION = 1;
const [GAP_BITS, WEIGHT_BITS, COUNT_BITS, POINT_BITS] = [0, 4, 2, 7];
const SIDES = [2, 3, 4, 5, 6, 7, 8];
const SCALE_NAMES = [
  ...Object.keys(DESIGNS).flatMap((size) =>
    FOUR_CHANCES.map((chance) => networkScaleName(size, chance)),
  ),
  ...SIDES.flatMap((rows) => SIDES.slice(rows - 2).map((columns) => `rough ${rows}x${columns}`)),
  ...[2, 3, 4].map((side) => `rough hex${side}`),
];

/**
 * Refuses a file that is damaged, or of a later format.
 * @param {ArrayBuffer | Uint8Array} file @returns {Coach}
 */
export function readCoach(file) {
  const bytes = new Uint8Array(file);
  const body = bytes.subarray(0, -4);
  const magic = String.fromCharCode(...body.subarray(0, MAGIC.length));
  if (magic !== MAGIC || crc32(body) !== new DataView(bytes.buffer).getUint32(body.length, true)) {
    throw new Refusal("coach.damaged");
  }
  const version = body[MAGIC.length];
  if (version !== VERSION) throw new Refusal(version > VERSION ? "fault.newer" : "coach.damaged");
  const next = numbersIn(body.subarray(MAGIC.length + 1));
  return {
    weights: Object.fromEntries(Object.keys(DESIGNS).map((size) => [size, readWeights(next)])),
    scales: Object.fromEntries(SCALE_NAMES.map((name) => [name, readScale(next)])),
  };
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

/** @param {NextNumber} next */
function readWeights(next) {
  const weights = new Int16Array(WEIGHTS);
  let place = -1;
  for (let left = next(COUNT_BITS); left > 0; left--) {
    place += next(GAP_BITS) + 1;
    const code = next(WEIGHT_BITS);
    if (place >= WEIGHTS) throw new Refusal("coach.damaged");
    weights[place] = code & 1 ? -((code >> 1) + 1) : (code >> 1) + 1;
  }
  return weights;
}

/** @param {NextNumber} next @returns {Scale} */
function readScale(next) {
  /** @type {<T>(count: number, read: () => T) => T[]} */
  const several = (count, read) => {
    const items = [];
    while (items.length < count) items.push(read());
    return items;
  };
  const curve = () => {
    let [worth, chance] = [0, 0];
    return several(next(COUNT_BITS), () => {
      worth += next(POINT_BITS);
      chance += next(POINT_BITS);
      return [worth, chance];
    });
  };
  const [goals, bands] = [next(COUNT_BITS), next(COUNT_BITS)];
  if (!goals || !bands) throw new Refusal("coach.damaged");
  return several(goals, () => several(bands, curve));
}

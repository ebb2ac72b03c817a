// From a file's bytes, however it was saved, to its text. Mirrors formats/text.py.

import { Refusal } from "../refusal.js";

const MEGABYTES = 64;
const MAX_BYTES = MEGABYTES * 2 ** 20;
const tooBig = () => new Refusal("file.tooBig", { megabytes: MEGABYTES });

/** @param {Blob} file */
export async function readText(file) {
  if (file.size > MAX_BYTES) throw tooBig();
  const buffer = await file
    .arrayBuffer()
    .catch(() => Promise.reject(new Refusal("file.unreadable")));
  let bytes = new Uint8Array(buffer);
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) bytes = await gunzip(file);
  const [first, second] = bytes;
  // Every format starts with an ASCII character, so a zero byte gives the byte order away.
  if ((first === 0xfe && second === 0xff) || first === 0) return decode("utf-16be", bytes);
  if ((first === 0xff && second === 0xfe) || second === 0) return decode("utf-16le", bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return decode("latin1", bytes);
  }
}

/** @param {string} encoding @param {Uint8Array} bytes */
const decode = (encoding, bytes) => new TextDecoder(encoding).decode(bytes);

/** @param {Blob} file */
async function gunzip(file) {
  const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks = [];
  for (let size = 0; size <= MAX_BYTES; ) {
    const { value } = await reader.read().catch(() => Promise.reject(new Refusal("file.gzip")));
    if (!value) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw tooBig();
}

/** @param {string} text @returns {any} undefined when it is not JSON */
export function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

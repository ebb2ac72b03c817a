// From a file's bytes, however it was saved, to its text.

import { Refusal } from "../../core/refusal.js";

// Above the server's limit, because a backup holds every game.
const MEGABYTES = 256;

/** @param {Blob} file @param {number} [megabytes] */
export async function readText(file, megabytes = MEGABYTES) {
  if (file.size > megabytes * 2 ** 20) throw new Refusal("file.tooBig", { megabytes });
  const buffer = await file
    .arrayBuffer()
    .catch(() => Promise.reject(new Refusal("file.unreadable")));
  let bytes = new Uint8Array(buffer);
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) bytes = await gunzip(file, megabytes);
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

/** @param {Blob} file @param {number} megabytes */
async function gunzip(file, megabytes) {
  const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks = [];
  for (let size = 0; size <= megabytes * 2 ** 20; ) {
    const { value } = await reader.read().catch(() => Promise.reject(new Refusal("file.gzip")));
    if (!value) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw new Refusal("file.tooBig", { megabytes });
}

/** @param {string} text @returns {any} undefined when it is not JSON */
export function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

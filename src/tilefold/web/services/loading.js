// Parts of the page that are fetched when first wanted.

import { Refusal } from "../core/refusal.js";
import { loadLaterMessages } from "./messages.js";
import { fileAddress } from "./site.js";
import { within } from "./time-limit.js";

const SECONDS = 20;

/** @type {Promise<unknown> | undefined} */
let laterStyles;

/**
 * Waits for a module, and for the words and styles that it needs. A browser remembers a module
 * that failed to load, so only a reload tries again.
 * @template Module @param {Promise<Module>} module
 */
export async function loadPart(module) {
  laterStyles ??= new Promise((onload, onerror) => {
    const link = { rel: "stylesheet", href: fileAddress("later.css"), onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
  const refusal = new Refusal("notLoaded");
  const all = Promise.all([module, laterStyles, loadLaterMessages()]);
  return (await within(all, SECONDS, refusal).catch(() => Promise.reject(refusal)))[0];
}

// Parts of the page that are fetched when first wanted.

import { Refusal } from "../core/refusal.js";
import { loadLaterMessages } from "./messages.js";
import { fileAddress } from "./site.js";

const SECONDS = 20;

/** @type {Promise<unknown> | undefined} */
let laterStyles;

/**
 * Waits for a module, and for the words and styles that it needs. A browser remembers a module
 * that failed to load, so only a reload tries again.
 * @template Module @param {Promise<Module>} module @returns {Promise<Module>}
 */
export function loadPart(module) {
  laterStyles ??= new Promise((onload, onerror) => {
    const link = { rel: "stylesheet", href: fileAddress("later.css"), onload, onerror };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
  return new Promise((resolve, reject) => {
    const fail = () => reject(new Refusal("notLoaded"));
    AbortSignal.timeout(1000 * SECONDS).onabort = fail;
    Promise.all([module, laterStyles, loadLaterMessages()]).then(([it]) => resolve(it), fail);
  });
}

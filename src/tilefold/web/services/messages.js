// The page's words, in the player's language.

import { Refusal } from "../core/refusal.js";
import { Listeners } from "./listeners.js";
import { fileAddress } from "./site.js";
import { followSettings, settings } from "./storage/settings.js";

/** @typedef {Record<string, string | Record<string, string>>} Section */
/** @typedef {Record<string, string | number>} Values */

/**
 * The page comes with each catalogue's `first` section; `later` is fetched when wanted.
 * @type {Record<string, {first: Section, later?: Section}>}
 */
export const catalogues = JSON.parse(document.getElementById("catalogues")?.textContent ?? "");
export let language = "en";
/** @type {Listeners<void>} */
export const languageListeners = new Listeners();

/** @param {string} wanted */
function closest(wanted) {
  const tags = Object.keys(catalogues);
  const base = (/** @type {string} */ tag) => tag.toLowerCase().split("-")[0];
  const exact = [wanted, base(wanted)].find((tag) => tags.includes(tag));
  return exact ?? tags.find((tag) => base(tag) === base(wanted));
}

/** A message in the page's language. Plural forms are chosen by `count`.
 * @param {string} key @param {Values} [values] */
export function t(key, values = {}) {
  const find = (/** @type {string} */ tag) =>
    catalogues[tag].first[key] ?? catalogues[tag].later?.[key];
  const entry = find(language) ?? find("en") ?? key;
  const text =
    typeof entry === "string"
      ? entry
      : (entry[new Intl.PluralRules(language).select(Number(values.count))] ?? entry.other);
  return text.replace(/{(\w+)}/g, (_, name) => String(values[name]));
}

/** Full-width stops bring their own space. @param {(string | false)[]} parts */
export const sentences = (...parts) =>
  parts
    .filter(Boolean)
    .join(" ")
    .replace(/([。！？]) /g, "$1");

/** @param {number} value @param {Intl.NumberFormatOptions} [options] */
export const number = (value, options) => value.toLocaleString(language, options);

/** @param {number} share */
export const percent = (share) => number(share, { style: "percent" });

/** As 1:05, or 1:01:05. @param {number} seconds */
export function clockText(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(
    Math.floor,
  );
  const padded = (/** @type {number} */ count) => String(count).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(rest)}`;
}

/** What to tell the player about a failure. A fault in the program is thrown on.
 * @param {unknown} error */
export function explain(error) {
  if (!(error instanceof Refusal)) throw error;
  const why = t(error.key, error.values);
  return error.values.turn ? t("fault.atTurn", { turn: error.values.turn, why }) : why;
}

/** Fetches the words beyond the first screen's. English fills another language's gaps. */
export const loadLaterMessages = () =>
  Promise.all(
    [...new Set(["en", language])].map(async (tag) => {
      if (catalogues[tag].later) return;
      catalogues[tag].later = await (await fetch(fileAddress(`messages/${tag}.json`))).json();
    }),
  );

followSettings(() => {
  const before = language;
  language = [settings.language, ...navigator.languages].map(closest).find(Boolean) ?? "en";
  document.documentElement.lang = language;
  if (language !== before) languageListeners.tell();
});

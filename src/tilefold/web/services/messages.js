// The page's words, in the player's language. docs/languages.md has their format.

import { Refusal } from "../core/refusal.js";
import { Listeners } from "./listeners.js";
import { fileAddress } from "./site.js";
import { followSettings, settings } from "./storage/settings.js";

/** @typedef {Record<string, string | number>} Values */
/**
 * @typedef {object} Catalogue
 * @property {string} language
 * @property {Record<string, string | Record<string, string>>} messages
 * @property {Record<string, string>} [names] of all the languages; not with the first screen's words
 */

/** @type {Catalogue} */
let catalogue = { language: "", messages: {} };
/** @type {Record<string, Catalogue>} */
const fetched = {};
/** The tag of the language that is showing. */
export let language = "";
/** For `Intl`: that language as the browser's region writes it, with the tiles' digits. */
export let locale = "en";
/** @type {Listeners<void>} */
export const languageListeners = new Listeners();

const page = document.documentElement;
const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;

/** The browser tests fail on this. @param {string} name */
function missing(name) {
  console.error("No message:", name);
  return name;
}

/**
 * Isolated, a name, a size or a signed number keeps its own direction, and cannot reorder the
 * words round it. @param {string} text
 */
export const isolate = (text) =>
  text && (page.dir === "rtl" || RIGHT_TO_LEFT.test(text)) ? `\u2068${text}\u2069` : text;

/** A message in the page's language. @param {string} key @param {Values} [values] */
export function t(key, values = {}) {
  let text = catalogue.messages[key] ?? missing(key);
  if (typeof text !== "string") {
    // It may have been formatted already.
    const count = Number(String(values[text.by ?? "count"]).replace(/\D/g, ""));
    text = text[count] ?? text[new Intl.PluralRules(language).select(count)] ?? text.other;
  }
  return text.replace(/{(\w+)}/g, (blank, name) => {
    const value = values[name] ?? missing(key + blank);
    return isolate(name === "count" ? value.toLocaleString(locale) : String(value));
  });
}

/** Full-width stops bring their own space. @param {(string | false)[]} parts */
export const sentences = (...parts) =>
  parts
    .filter(Boolean)
    .join(" ")
    .replace(/([。！？]) /g, "$1");

/** @param {number} value @param {Intl.NumberFormatOptions} [options] */
export const number = (value, options) => value.toLocaleString(locale, options);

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

/** @param {Catalogue} next */
function use(next) {
  catalogue = next;
  if (next.language === language) return;
  page.lang = language = next.language;
  page.dir = t("language.direction");
  const [preferred, regional] = chooseLanguage("");
  const region = preferred === language && /^\w+-[A-Z]{2}$/.test(regional);
  locale = `${region ? regional : language}-u-nu-latn`;
  languageListeners.tell();
}

/** All of a language's words. @param {string} tag */
export async function fetchCatalogue(tag) {
  if (!fetched[tag]) {
    const answer = await fetch(fileAddress(`messages/${tag}/all.json`));
    if (!answer.ok) throw new Refusal("notLoaded");
    fetched[tag] = await answer.json();
  }
  return fetched[tag];
}

const wanted = () => chooseLanguage(settings.language)[0];

/** Fetches the words beyond the first screen's. A language that cannot be had leaves this one on.
 * @returns {Promise<void>} */
export async function loadLaterMessages() {
  await fetchCatalogue(wanted()).catch(() => fetchCatalogue(language));
  // The choice may have changed meanwhile, and what has just come is then of no use.
  const next = fetched[wanted()] ?? fetched[language];
  if (!next) return loadLaterMessages();
  use(next);
  document.querySelector("[name=description]")?.setAttribute("content", t("site.description"));
}

// before-start.js has got it. If that failed, the next line asks again.
use(firstCatalogue ?? catalogue);
followSettings(() => wanted() === language || loadLaterMessages().catch(() => {}));

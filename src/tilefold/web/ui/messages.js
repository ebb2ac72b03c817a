// What the page says: the catalogues, and the notices and announcements made from them.

import { changeSettings, followSettings, settings } from "../storage/settings.js";

/** @typedef {Record<string, string | Record<string, string>>} Section */
/** @typedef {Record<string, string | number>} Values */

// Found once, because a race borrows some of the ids while it lasts.
const elements = new Map(
  [...document.querySelectorAll("[id]")].map((element) => [element.id, element]),
);

/** An element of the first screen. @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (elements.get(id));

/**
 * The page comes with each catalogue's `first` section; `later` is fetched when wanted.
 * @type {Record<string, {name: string, first: Section, later?: Section}>}
 */
export const catalogues = JSON.parse(byId("catalogues").textContent ?? "");
export let language = "en";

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

/** Full-width stops bring their own space. @param {string[]} parts */
export const sentences = (...parts) => parts.join(" ").replace(/([。！？]) /g, "$1");

/** @param {string} tag */
async function loadCatalogue(tag) {
  if (catalogues[tag].later) return;
  catalogues[tag] = await (await fetch(new URL(`../messages/${tag}.json`, import.meta.url))).json();
}

/** @type {Promise<unknown> | undefined} */
let laterStyles;

/**
 * Waits for a part of the page that loads when wanted, and for the words and styles it needs.
 * @template T @param {Promise<T>} module @returns {Promise<T | undefined>}
 */
export async function load(module) {
  laterStyles ??= new Promise((onload, onerror) => {
    const href = new URL("../css/later.css", import.meta.url);
    const link = document.createElement("link");
    document.head.append(Object.assign(link, { rel: "stylesheet", href, onload, onerror }));
  });
  try {
    return (await Promise.all([module, laterStyles, ...["en", language].map(loadCatalogue)]))[0];
  } catch {
    notify(t("notLoaded"), true);
  }
}

/** @param {string} tag */
export async function switchLanguage(tag) {
  // Without the catalogue, English fills the gaps.
  if (laterStyles) await loadCatalogue(tag).catch(() => {});
  changeSettings({ language: tag });
}

/** For screen readers only. @param {string} text */
export function announce(text) {
  const region = byId("announcer");
  // The same words twice would be read only once.
  region.textContent = region.textContent === text ? `${text}\u00a0` : text;
}

let noticeTimer = 0;

/** @param {string} text @param {boolean} [sticky] it stays until dismissed */
export function notify(text, sticky = false) {
  byId("notice-text").textContent = text;
  byId("notice").classList.toggle("shown", Boolean(text));
  clearTimeout(noticeTimer);
  if (text && !sticky) noticeTimer = setTimeout(() => notify(""), 5000);
}

byId("notice-close").onclick = () => notify("");

followSettings(() => {
  language = [settings.language, ...navigator.languages].map(closest).find(Boolean) ?? "en";
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = t(element.getAttribute("data-text") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    const label = t(element.getAttribute("data-label") ?? "");
    element.setAttribute("aria-label", label);
    element.setAttribute("title", label);
  }
});

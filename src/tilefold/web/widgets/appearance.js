// How the page and its boards are drawn now: theme, look and animation speed.

import { Listeners } from "../services/listeners.js";
import { loadPart } from "../services/loading.js";
import { languageListeners } from "../services/messages.js";
import { followSettings, settings } from "../services/storage/settings.js";
import { CLASSIC_COLOURS, NUMBERS } from "./board.js";

/** @import {Look} from "./board.js" */

/** @type {Record<string, number>} */
export const SLIDE_TIMES = { slow: 220, normal: 110, fast: 60, off: 0 };
/** @type {Record<string, Look>} */
const PLAIN_LOOKS = { numbers: NUMBERS, classic: CLASSIC_COLOURS };

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const touchOnly = matchMedia("(hover: none)");
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const page = document.documentElement;

export let look = NUMBERS;
/** How long a slide takes, in milliseconds; 0 when nothing may move. */
export let slideTime = 0;
/** Settles once `look` is the chosen one. @type {Promise<unknown>} */
export let lookLoaded = Promise.resolve();

/** @type {Listeners<void>} */
const listeners = new Listeners();
let requests = 0;

/** @param {() => void} listener called now, and after each change @param {AbortSignal} signal */
export function followAppearance(listener, signal) {
  listeners.add(listener, signal);
  listener();
}

async function loadLook() {
  const request = ++requests;
  /** @type {Look | undefined} */
  let chosen = Object.hasOwn(PLAIN_LOOKS, settings.look) ? PLAIN_LOOKS[settings.look] : undefined;
  // Numbers would flash by before the words or pictures come.
  page.classList.toggle("look-loading", !chosen && look === NUMBERS);
  chosen ??= await loadPart(import("./looks/looks.js"))
    .then((looks) => looks.chosenLook(loadLook))
    .catch(() => NUMBERS);
  if (request !== requests) return;
  look = chosen;
  page.classList.remove("look-loading");
  listeners.tell();
}

function update() {
  const { theme } = settings;
  page.dataset.theme = theme;
  page.dataset.look = settings.look;
  page.classList.toggle("dark", theme === "system" ? prefersDark.matches : theme !== "light");
  slideTime = reducedMotion.matches ? 0 : +SLIDE_TIMES[settings.animation] || 0;
  page.classList.toggle("moving", slideTime > 0);
  const colour = getComputedStyle(page).getPropertyValue("--page");
  document.querySelector("[name=theme-color]")?.setAttribute("content", colour);
  lookLoaded = loadLook();
}

// Drawing a board anew is costly, and most settings have no bearing on it.
let drawnFor = "";
followSettings(() => {
  const { theme, animation, look, cornerNumbers, directionButtons, letterKeys } = settings;
  const { undo, clock } = settings;
  const chosen = [
    theme,
    animation,
    look,
    cornerNumbers,
    directionButtons,
    letterKeys,
    undo,
    clock,
  ].join();
  if (chosen !== drawnFor) update();
  drawnFor = chosen;
});
// Some looks have words.
languageListeners.add(update);
prefersDark.onchange = reducedMotion.onchange = update;

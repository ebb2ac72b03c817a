// The player's settings, shared by every tab.

import { Listeners } from "../listeners.js";
import { onOtherTab, read, write } from "./local.js";

const DEFAULTS = {
  language: "",
  theme: "system",
  animation: "normal",
  undo: true,
  coach: false,
  strictCoach: false,
  clock: false,
  directionButtons: false,
  letterKeys: true,
  look: "numbers",
  cornerNumbers: false,
  legend: true,
  realPace: false,
  sound: false,
  vibration: true,
  askedToPersist: false,
  suggestedBackup: false,
  carriedOver: false,
  offeredLesson: false,
  /** The lost game after which "Coach me" was offered. */
  offeredCoachAfter: "",
};
/** @typedef {typeof DEFAULTS} Settings */

/** @type {Listeners<void>} */
const listeners = new Listeners();

/** The known settings among `values`. @param {any} values @returns {Partial<Settings>} */
export const knownSettings = (values) =>
  Object.fromEntries(
    Object.entries(DEFAULTS)
      .filter(([name, usual]) => typeof values[name] === typeof usual)
      .map(([name]) => [name, values[name]]),
  );

/** Only what the player has chosen. */
export const chosenSettings = () => read("settings", knownSettings) ?? {};

/** @type {Settings} */
export const settings = { ...DEFAULTS, ...chosenSettings() };

function refresh() {
  const before = JSON.stringify(settings);
  Object.assign(settings, chosenSettings());
  if (JSON.stringify(settings) !== before) listeners.tell();
}

/** When each was chosen, so that no older choice replaces it. @returns {Record<string, number>} */
export const choiceTimes = () => ({ ...read("settings", (entry) => entry)?.times });

/** @param {Partial<Settings>} changes @param {number} [at] when they were chosen, if not now */
export function changeSettings(changes, at) {
  const times = choiceTimes();
  // A choice is later than the one that it replaces, even if that came from a clock that runs ahead.
  for (const name in changes) times[name] = at ?? Math.max(Date.now(), times[name] + 1 || 0);
  write("settings", { ...chosenSettings(), ...changes, times });
  refresh();
}

/** @param {() => void} listener called now, and after each change @param {AbortSignal} [signal] */
export function followSettings(listener, signal) {
  listeners.add(listener, signal);
  listener();
}

onOtherTab(refresh);

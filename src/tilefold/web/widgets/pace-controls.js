// The controls of something that plays by itself: a play and pause button, and a speed.

import { t } from "../services/messages.js";
import { changeSettings, settings } from "../services/storage/settings.js";
import { iconButton } from "./buttons.js";
import { select } from "./controls.js";
import { fill } from "./dom.js";
import { icon } from "./icons.js";

const RATES = [1, 2, 4, 10, 30, 100, Infinity];
const REAL = 0;

/**
 * Call `update` when the pace starts or stops.
 * @param {import("../services/pace.js").Pace} pace
 * @param {(() => number) | null} [realGap] how long the next step took, if the steps were timed
 */
export function paceControls(pace, realGap = null) {
  const toggle = iconButton("play", t("playback.play"), () =>
    pace.running ? pace.stop() : pace.start(),
  );
  toggle.classList.add("primary");
  const speed = select((/** @type {number} */ rate) => {
    pace.gap = rate === REAL ? realGap : null;
    pace.rate = rate || pace.rate;
    if (realGap) changeSettings({ realPace: rate === REAL });
  });
  if (settings.realPace) pace.gap = realGap;
  speed.ariaLabel = t("speed");
  const name = (/** @type {number} */ count) =>
    t(count === REAL ? "speed.real" : count < Infinity ? "speed.rate" : "speed.top", { count });
  speed.show(
    (realGap ? [REAL, ...RATES] : RATES).map((count) => [count, name(count)]),
    pace.gap ? REAL : pace.rate,
  );
  function update() {
    toggle.ariaLabel = toggle.title = t(pace.running ? "pause" : "playback.play");
    fill(toggle, icon(pace.running ? "pause" : "play"));
  }
  return { toggle, speed, update };
}

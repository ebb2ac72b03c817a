// The controls of something that plays by itself: a play and pause button, and a speed.

import { t } from "../services/messages.js";
import { iconButton } from "./buttons.js";
import { select } from "./controls.js";
import { fill } from "./dom.js";
import { icon } from "./icons.js";

const RATES = [1, 2, 4, 10, 30, 100, Infinity];

/** Call `update` when the pace starts or stops. @param {import("../services/pace.js").Pace} pace */
export function paceControls(pace) {
  const toggle = iconButton("play", t("play"), () => (pace.running ? pace.stop() : pace.start()));
  toggle.classList.add("primary");
  const speed = select((/** @type {number} */ rate) => {
    pace.rate = rate;
  });
  speed.ariaLabel = t("speed");
  speed.show(
    RATES.map((count) => [count, t(count < Infinity ? "speed.rate" : "speed.top", { count })]),
    pace.rate,
  );
  function update() {
    const name = pace.running ? "pause" : "play";
    toggle.ariaLabel = toggle.title = t(name);
    fill(toggle, icon(name));
  }
  return { toggle, speed, update };
}

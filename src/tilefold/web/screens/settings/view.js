// Draws a control for each setting.

import { t } from "../../services/messages.js";
import { changeSettings, followSettings, settings } from "../../services/storage/settings.js";
import { reducedMotion, SLIDE_TIMES } from "../../widgets/appearance.js";
import { chips, settingToggle } from "../../widgets/controls.js";
import { h } from "../../widgets/dom.js";
import { playFeedback } from "../../widgets/feedback.js";
import { icon } from "../../widgets/icons.js";
import { badge, card, column, heading, note } from "../../widgets/layout.js";
import { linkCard } from "../../widgets/link-card.js";
import { languageCard } from "./language.js";
import { looksCard } from "./looks.js";

const THEMES = ["system", "light", "dark", "contrast"];

/**
 * @param {Record<string, string>} names of the languages, by tag
 * @param {import("./own-tile-sets.js").OwnTileSets} sets
 * @param {import("../../services/session.js").Session} session @param {AbortSignal} signal
 */
export function settingsView(names, sets, session, signal) {
  /** @param {"theme" | "animation"} name @param {string[]} values */
  function choice(name, values) {
    const control = chips(
      t(name),
      values.map((value) => [value, t(`${name}.${value}`)]),
      (value) => changeSettings({ [name]: value }),
    );
    followSettings(() => control.show(settings[name]), signal);
    return control;
  }
  /** @param {Parameters<typeof settingToggle>[1]} name */
  const option = (name) => settingToggle(t(`setting.${name}`), name, signal);

  const languages = languageCard(names, signal);
  const sound = option("sound");
  sound.onchange = () => playFeedback("merge", 64);
  const looks = looksCard(sets, session, signal);

  const element = column(
    "settings",
    heading(t("nav.settings")),
    languages.element,
    linkCard("#/you", badge(3, icon("people")), t("you"), t("you.pitch")),
    card(
      choice("theme", THEMES),
      choice("animation", Object.keys(SLIDE_TIMES)),
      reducedMotion.matches && note(t("animation.reduced")),
    ),
    h(
      "div",
      { class: "card toggles" },
      sound,
      "vibrate" in navigator && navigator.maxTouchPoints > 0 && option("vibration"),
      option("undo"),
      option("clock"),
      option("directionButtons"),
      option("letterKeys"),
    ),
    looks.element,
    h("footer", { class: "note" }, t("credit")),
  );
  return { element, focusLanguage: () => languages.list.focus(), refresh: looks.refresh };
}

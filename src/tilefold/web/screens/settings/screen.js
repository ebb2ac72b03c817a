// Settings. Each takes effect at once.

import { fetchCatalogue, language, t } from "../../services/messages.js";
import { changeSettings, followSettings, settings } from "../../services/storage/settings.js";
import { reducedMotion, SLIDE_TIMES } from "../../widgets/appearance.js";
import { chips, settingToggle } from "../../widgets/controls.js";
import { h } from "../../widgets/dom.js";
import { playFeedback } from "../../widgets/feedback.js";
import { card, column, heading, note } from "../../widgets/layout.js";
import { youCard } from "../../widgets/you-card.js";
import { languageCard } from "./language.js";
import { looksCard } from "./looks.js";

const THEMES = ["system", "light", "dark", "contrast"];

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { session, query }, signal) {
  const { names = {} } = await fetchCatalogue(language);
  signal.throwIfAborted();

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
  const looks = looksCard(session, signal);

  root.append(
    column(
      "settings",
      heading(t("nav.settings")),
      languages.element,
      youCard(),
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
    ),
  );
  if (query.has("language")) languages.list.focus();
  await looks.loaded;
}

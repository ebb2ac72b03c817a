// Settings. Each takes effect at once.

import { changeSettings, settings } from "../storage/settings.js";
import { button, chips, h, toggle } from "../ui/controls.js";
import { catalogues, language, switchLanguage, t } from "../ui/messages.js";
import { reducedMotion, SLIDE_TIMES } from "../ui/play-screen.js";

const THEMES = ["system", "light", "dark", "contrast"];

/** @param {"undo" | "directionButtons" | "letterKeys" | "cornerNumbers"} name @param {() => void} [after] */
export const settingToggle = (name, after) =>
  toggle(t(`setting.${name}`), settings[name], (on) => {
    changeSettings({ [name]: on });
    after?.();
  });

/** @param {"theme" | "animation"} name @param {string[]} values */
const settingChips = (name, values) =>
  chips(
    t(name),
    values.map((value) => [value, t(`${name}.${value}`)]),
    settings[name],
    (value) => changeSettings({ [name]: value }),
  );

/** @param {import("./choices.js").Tab} tab */
export function settingsTab({ dialog, panel, reopen }) {
  panel.append(
    settingChips("theme", THEMES),
    settingChips("animation", Object.keys(SLIDE_TIMES)),
    reducedMotion.matches ? h("p", { class: "note" }, t("animation.reduced")) : "",
    chips(
      t("language"),
      Object.entries(catalogues).map(([tag, { name }]) => [tag, h("span", { lang: tag }, name)]),
      language,
      (tag) => switchLanguage(tag).then(reopen),
    ),
    h(
      "div",
      {},
      settingToggle("undo"),
      settingToggle("directionButtons"),
      settingToggle("letterKeys"),
    ),
  );
  dialog.footer.append(button(t("done"), () => dialog.close(), "primary"));
}

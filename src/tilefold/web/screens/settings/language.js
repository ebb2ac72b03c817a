// The list of languages. Its globe lets someone who cannot read the page find it.

import { loadPart } from "../../services/loading.js";
import { fetchCatalogue, language, t } from "../../services/messages.js";
import { rememberAddress } from "../../services/navigation.js";
import { changeSettings, settings } from "../../services/storage/settings.js";
import { fill, h } from "../../widgets/dom.js";
import { icon } from "../../widgets/icons.js";
import { card } from "../../widgets/layout.js";
import { notify } from "../../widgets/notices.js";
import { Status } from "../../widgets/status.js";

/** @param {Record<string, string>} names by tag @param {AbortSignal} signal */
export function languageCard(names, signal) {
  const status = new Status();
  const list = h("select", { id: "language", onchange: () => status.run(choose, t("loading")) });
  const options = Object.entries(names)
    .sort(([, a], [, b]) => a.localeCompare(b, "en"))
    .map(([tag, name]) => h("option", { value: tag, lang: tag }, name));
  fill(list, ...options);
  list.value = language;

  /** The choice is stored at once, so it outlives this screen. It is undone if no words come. */
  async function choose() {
    const [tag, before] = [list.value, settings.language];
    // The words draw the screen anew, and this address brings the focus back to the list.
    rememberAddress("#/settings?language");
    changeSettings({ language: tag });
    try {
      await loadPart(fetchCatalogue(tag));
    } catch (error) {
      if (settings.language !== tag || language === tag) return;
      changeSettings({ language: before && language });
      list.value = language;
      if (signal.aborted) notify(t("notLoaded"));
      else throw error;
    }
  }

  const label = h("label", { for: list.id }, icon("globe"), t("language"));
  return { element: card(h("div", { class: "language" }, label, list), status.element), list };
}

// The list of languages. Its globe lets someone who cannot read the page find it.

import { loadPart } from "../../services/loading.js";
import { fetchCatalogue, language, t } from "../../services/messages.js";
import { rememberAddress } from "../../services/navigation.js";
import { changeSettings } from "../../services/storage/settings.js";
import { fill, h } from "../../widgets/dom.js";
import { icon } from "../../widgets/icons.js";
import { card } from "../../widgets/layout.js";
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

  /** The setting changes only once the words are here, so that offline nothing is left half done. */
  async function choose() {
    const tag = list.value;
    try {
      await loadPart(fetchCatalogue(tag));
    } catch (error) {
      if (list.value === tag) list.value = language;
      throw error;
    }
    if (signal.aborted || list.value !== tag) return;
    // The screen is now drawn anew, and this address brings the focus back to the list.
    rememberAddress("#/settings?language");
    changeSettings({ language: tag });
  }

  const label = h("label", { for: list.id }, icon("globe"), t("language"));
  return { element: card(h("div", { class: "language" }, label, list), status.element), list };
}

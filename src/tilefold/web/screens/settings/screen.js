// Settings. Each takes effect at once, so the settings service is their model.

import { fetchCatalogue, language } from "../../services/messages.js";
import { OwnTileSets } from "./own-tile-sets.js";
import { settingsView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { session, query }, signal) {
  const { names = {} } = await fetchCatalogue(language);
  signal.throwIfAborted();
  const view = settingsView(names, new OwnTileSets(), session, signal);
  root.append(view.element);
  if (query.has("language")) view.focusLanguage();
  await view.refresh();
}

// Editing one tile set.

import { TileSetEditor } from "./editor.js";
import { tileSetView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { parts: [id] }, signal) {
  const editor = new TileSetEditor(id);
  await editor.load();
  if (signal.aborted) return;
  const view = tileSetView(editor, signal);
  root.append(view.element);
  view.show();
}

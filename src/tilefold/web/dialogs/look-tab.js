// Choosing a look, and keeping one's own tile sets.

import { acceptFiles } from "../files/drops.js";
import { parseJson, readText } from "../files/text.js";
import { filePicker } from "../files/transfer.js";
import { dynasties, lookOfSet } from "../looks/looks.js";
import { loadTileSets, mergeTileSets, readTileSets, saveTileSets } from "../looks/tile-sets.js";
import { newId } from "../storage/desk.js";
import { changeSettings, settings } from "../storage/settings.js";
import { NUMBERS } from "../ui/board-view.js";
import { button, buttons, chips, h, redraw } from "../ui/controls.js";
import { t } from "../ui/messages.js";
import { firstTiles, swatch } from "../ui/preview.js";
import { editTileSet, exportTileSets } from "./set-editor.js";
import { settingToggle } from "./settings-tab.js";

/** @import {TileSet} from "../looks/tile-sets.js" */

/** @param {import("./choices.js").Tab} tab */
export function lookTab({ dialog, panel }) {
  /** @param {string} look */
  function choose(look) {
    changeSettings({ look });
    return show();
  }

  /** @param {TileSet} set */
  async function edit(set) {
    const outcome = await editTileSet(set);
    if (outcome === "saved") return choose(set.id);
    if (outcome !== "deleted") return;
    await choose("numbers");
    const restore = () => dialog.attempt(() => saveTileSets(set).then(() => choose(set.id)));
    dialog.say(t("set.deleted", { name: set.name }), button(t("undo"), restore));
  }

  /** @param {File[]} files */
  const importSets = (files) =>
    dialog.attempt(async () => {
      const read = async (/** @type {File} */ file) =>
        readTileSets(parseJson(await readText(file)));
      const added = await mergeTileSets((await Promise.all(files.map(read))).flat());
      await choose(added[0]?.id ?? settings.look);
      dialog.say(t("set.imported", { count: added.length }));
    });

  async function show() {
    const sets = await loadTileSets().catch(() => []);
    const chosen = sets.find(({ id }) => id === settings.look);
    const options = [
      option("numbers", t("look.numbers"), NUMBERS),
      option("dynasties", t("look.dynasties"), dynasties()),
      ...sets.map((set) => option(set.id, set.name, lookOfSet(set))),
    ];
    redraw(
      panel,
      h("div", { class: "looks" }, chips(t("look"), options, settings.look, choose)),
      settingToggle("cornerNumbers", show),
      buttons(
        button(t("set.new"), () => edit({ id: newId(), name: t("set.untitled"), tiles: {} })),
        chosen && button(t("edit"), () => edit(chosen)),
        filePicker(t("import"), { multiple: true }, importSets),
        sets.length > 0 && button(t("export"), () => exportTileSets(sets)),
      ),
    );
  }

  acceptFiles(panel, importSets);
  dialog.footer.append(button(t("done"), () => dialog.close(), "primary"));
  show();
}

/**
 * @param {string} id @param {string} name @param {import("../ui/board-view.js").Look} look
 * @returns {[string, ...Node[]]}
 */
const option = (id, name, look) => [
  id,
  h("span", { class: "name" }, name),
  ...firstTiles(4).map((value) => swatch(look, value)),
];

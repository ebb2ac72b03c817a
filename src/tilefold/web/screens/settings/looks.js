// Choosing a look, among them the player's own tile sets.

import { t } from "../../services/messages.js";
import { go } from "../../services/navigation.js";
import { newId } from "../../services/storage/saved-game.js";
import { changeSettings, followSettings, settings } from "../../services/storage/settings.js";
import { onTileSetsChanged, tileSetsFile } from "../../services/storage/tile-sets.js";
import { CLASSIC_COLOURS, NUMBERS } from "../../widgets/board.js";
import { button, buttonRow } from "../../widgets/buttons.js";
import { chips, settingToggle } from "../../widgets/controls.js";
import { fill, h, setShown } from "../../widgets/dom.js";
import { filePicker, saveJson } from "../../widgets/file-controls.js";
import { importFiles } from "../../widgets/import-files.js";
import { card } from "../../widgets/layout.js";
import { dynasties, lookOfSet } from "../../widgets/looks/looks.js";
import { Status } from "../../widgets/status.js";
import { swatch } from "../../widgets/swatch.js";

/**
 * @param {string} id @param {string} name @param {import("../../widgets/board.js").Look} look
 * @returns {[string, ...Node[]]}
 */
function option(id, name, look) {
  const samples = look.faces?.size ? [2, 4, 8, 16] : [4, 16, 128, 1024];
  return [id, h("span", { class: "name" }, name), ...samples.map((value) => swatch(look, value))];
}

/**
 * @param {import("./own-tile-sets.js").OwnTileSets} sets
 * @param {import("../../services/session.js").Session} session @param {AbortSignal} signal
 */
export function looksCard(sets, session, signal) {
  /** @type {ReturnType<typeof chips<string>>} */
  let choices;
  const status = new Status();
  const list = h("div", { class: "looks" });
  const corners = settingToggle(t("setting.cornerNumbers"), "cornerNumbers", signal);
  const edit = button(t("edit"), () => go(`#/settings/tiles/${settings.look}`));
  const save = button(t("export"), () =>
    saveJson("tilefold-tiles", tileSetsFile(sets.all), status),
  );

  function showChosen() {
    const own = sets.isOneChosen;
    choices.show(
      own || ["classic", "dynasties"].includes(settings.look) ? settings.look : "numbers",
    );
    setShown(edit, own);
    setShown(corners, own || settings.look === "dynasties");
    setShown(save, sets.all.length);
  }

  function showSets() {
    const options = [
      option("numbers", t("look.numbers"), NUMBERS),
      option("classic", t("look.classic"), CLASSIC_COLOURS),
      option("dynasties", t("look.dynasties"), dynasties()),
      ...sets.all.map((set) => option(set.id, set.name, lookOfSet(set))),
    ];
    choices = chips(t("look"), options, (look) => changeSettings({ look }));
    fill(list, choices);
    showChosen();
  }

  const refresh = () => status.run(() => sets.load(), t("loading"));

  sets.listeners.add(showSets, signal);
  showSets();
  followSettings(showChosen, signal);
  corners.addEventListener("change", showSets);
  onTileSetsChanged(refresh, signal);
  const element = card(
    list,
    corners,
    buttonRow(
      button(t("set.new"), () => go(`#/settings/tiles/${newId()}`)),
      edit,
      filePicker(t("import"), {}, (files) => importFiles(files, session)),
      save,
    ),
    status.element,
  );
  return { element, refresh };
}

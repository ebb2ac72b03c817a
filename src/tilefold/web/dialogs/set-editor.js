// Editing one tile set. Each change is saved as it is made.

import { acceptFiles } from "../files/drops.js";
import { download, filePicker, jsonFile } from "../files/transfer.js";
import { lookOfSet } from "../looks/looks.js";
import { shrinkPicture } from "../looks/pictures.js";
import {
  deleteTileSet,
  MAX_TEXT,
  saveTileSets,
  TILE_COUNT,
  tileSetsFile,
} from "../looks/tile-sets.js";
import { Refusal } from "../refusal.js";
import { button, buttons, chips, field, h, redraw } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { t } from "../ui/messages.js";
import { firstTiles, namedSwatch } from "../ui/preview.js";

/** @import {Face} from "../looks/faces.js" */
/** @import {TileSet} from "../looks/tile-sets.js" */

const VALUES = firstTiles(TILE_COUNT);

/** @param {TileSet[]} sets */
export const exportTileSets = (sets) =>
  download("tilefold-tiles.json", jsonFile(tileSetsFile(sets)));

/** @param {TileSet} set edited in place @returns {Promise<"saved" | "deleted" | "untouched">} */
export function editTileSet(set) {
  const dialog = new Dialog(t("set.title"), "tall");
  const palette = h("div", { class: "palette" });
  const form = h("div", { class: "stack" });
  /** @type {"saved" | "deleted" | "untouched"} */
  let outcome = "untouched";
  let selected = VALUES[0];

  function save() {
    outcome = "saved";
    drawPalette();
    return saveTileSets(set);
  }

  /** @param {number} value @param {Face} changes an empty part is removed */
  function change(value, changes) {
    const parts = Object.entries({ ...set.tiles[value], ...changes }).filter(([, part]) => part);
    if (parts.length) set.tiles[value] = Object.fromEntries(parts);
    else delete set.tiles[value];
  }

  /** @param {Face} changes */
  function changeSelected(changes) {
    change(selected, changes);
    dialog.attempt(save);
  }

  /** @param {File[]} files */
  const addPictures = (files) =>
    dialog.attempt(async () => {
      const values = VALUES.filter((value) => value >= selected);
      if (files.length > values.length) throw new Refusal("set.tooMany", { count: values.length });
      files.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
      // All are read before any is used, so one bad file leaves the set as it was.
      const pictures = [];
      for (const file of files) pictures.push(await shrinkPicture(file));
      for (const [index, picture] of pictures.entries()) change(values[index], { picture });
      await save();
      dialog.say(t("set.added", { count: files.length }));
    });

  function drawPalette() {
    const look = lookOfSet(set);
    /** @type {[number, ...Node[]][]} */
    const tiles = VALUES.map((value) => [value, ...namedSwatch(look, value)]);
    const select = (/** @type {number} */ value) => {
      selected = value;
      drawForm();
    };
    redraw(palette, chips(t("set.tile"), tiles, selected, select));
  }

  function drawForm() {
    const shown = getComputedStyle(
      /** @type {Element} */ (palette.querySelector(":checked + * .tile")),
    );
    const label = h("input", { value: set.tiles[selected]?.label, maxlength: MAX_TEXT });
    const fill = h("input", { type: "color", value: toHex(shown.backgroundColor) });
    const ink = h("input", { type: "color", value: toHex(shown.color) });
    label.oninput = () => changeSelected({ label: label.value.trim() });
    ink.oninput = () => changeSelected({ fill: fill.value, ink: ink.value });
    fill.oninput = () => {
      ink.value = inkFor(fill.value);
      changeSelected({ fill: fill.value, ink: ink.value });
    };
    const reset = () => {
      changeSelected({ label: "", picture: "", fill: "", ink: "" });
      drawForm();
    };
    redraw(
      form,
      field(t("set.label", { number: selected }), label),
      buttons(
        filePicker(t("set.pictures"), { accept: "image/*", multiple: true }, addPictures),
        button(t("set.reset"), reset),
      ),
      h("p", { class: "note" }, t("set.help")),
      h("div", { class: "fields" }, field(t("set.fill"), fill), field(t("set.ink"), ink)),
    );
  }

  const name = h("input", { value: set.name, maxlength: MAX_TEXT });
  name.oninput = () => {
    set.name = name.value.trim() || t("set.untitled");
    dialog.attempt(save);
  };
  const remove = () =>
    dialog.attempt(async () => {
      await deleteTileSet(set.id);
      outcome = "deleted";
      dialog.close();
    });
  dialog.body.append(field(t("set.name"), name), palette, form);
  dialog.footer.append(
    button(t("delete"), remove),
    button(t("export"), () => exportTileSets([set])),
    button(t("done"), () => dialog.close(), "primary"),
  );
  acceptFiles(dialog.element, addPictures);
  drawPalette();
  drawForm();
  return new Promise((resolve) => dialog.signal.addEventListener("abort", () => resolve(outcome)));
}

/** @param {string} rgb as a computed style gives it */
const toHex = (rgb) =>
  `#${(rgb.match(/\d+/g) ?? [])
    .slice(0, 3)
    .map((n) => Number(n).toString(16).padStart(2, "0"))
    .join("")}`;

/** Black or white, whichever reads better. @param {string} fill */
function inkFor(fill) {
  const light = (/** @type {number} */ at) =>
    (Number.parseInt(fill.slice(at, at + 2), 16) / 255) ** 2.2;
  return 0.2126 * light(1) + 0.7152 * light(3) + 0.0722 * light(5) > 0.18 ? "#000000" : "#ffffff";
}

// The form for a tile set: its name, a palette of its tiles, and the selected tile's controls.

import { explain, t } from "../../services/messages.js";
import { goBack } from "../../services/navigation.js";
import { MAX_TEXT, onTileSetsChanged, tileSetsFile } from "../../services/storage/tile-sets.js";
import { buttonRow, PRIMARY } from "../../widgets/buttons.js";
import { chips, field } from "../../widgets/controls.js";
import { h } from "../../widgets/dom.js";
import { acceptFiles } from "../../widgets/drops.js";
import { saveJson } from "../../widgets/file-controls.js";
import { card, column, heading } from "../../widgets/layout.js";
import { lookOfSet } from "../../widgets/looks/looks.js";
import { attempt, notify, setNotice } from "../../widgets/notices.js";
import { Status } from "../../widgets/status.js";
import { namedSwatch } from "../../widgets/swatch.js";
import { VALUES } from "./editor.js";
import { faceForm, showText } from "./face-form.js";

/** Call `show` once it is in the page, since it reads the tiles' colours from there.
 * @param {import("./editor.js").TileSetEditor} editor @param {AbortSignal} signal */
export function tileSetView(editor, signal) {
  const status = new Status();
  const name = h("input", { maxlength: MAX_TEXT });
  name.oninput = () => status.run(() => editor.rename(name.value));
  const palette = chips(
    t("set.tile"),
    VALUES.map((value) => [value, h("span")]),
    (value) => editor.select(value),
  );
  palette.classList.add("palette");
  const form = faceForm((changes) => status.run(() => editor.changeFace(changes)), addPictures);
  const leave = () => signal.aborted || goBack("#/settings");

  /** Progress shows in notices, since the player may leave meanwhile. @param {File[]} files */
  async function addPictures(files) {
    const [total, room] = [files.length, editor.valuesToFill.length];
    if (total > room) return status.complain(t("set.tooMany", { count: room }));
    try {
      const added = await editor.addPictures(files, (at) =>
        setNotice("pictures", { text: t("set.loading", { at, total }), busy: true }),
      );
      setNotice("pictures", null);
      if (added) notify(t("set.added", { count: total }));
    } catch (error) {
      setNotice("pictures", { text: explain(error) });
    }
  }

  async function remove() {
    const restore = await editor.delete();
    const text = t("set.deleted", { name: editor.set.name });
    if (restore) notify(text, [t("undo"), () => attempt(restore)]);
    leave();
  }

  async function exportSet() {
    saveJson("tilefold-tiles", tileSetsFile([await editor.savedSet()]), status);
  }

  async function done() {
    await editor.use();
    leave();
  }

  async function reload() {
    if (!(await editor.load())) status.complain(t("set.gone"));
  }

  function show() {
    const { set, selected } = editor;
    const look = lookOfSet(set);
    for (const [at, value] of VALUES.entries())
      palette.labels[at].lastChild?.replaceWith(namedSwatch(look, value));
    palette.show(selected);
    showText(name, set.name);
    form.show(
      selected,
      set.tiles[selected] ?? {},
      /** @type {Element} */ (palette.querySelector(":checked + * .tile")),
    );
  }

  editor.listeners.add(show, signal);
  onTileSetsChanged(() => attempt(reload), signal);
  acceptFiles(document, addPictures, { signal });
  const element = column(
    "tile-set",
    heading(t("set.title"), "#/settings"),
    card(field(t("set.name"), name), palette),
    form,
    h(
      "div",
      { class: "stack" },
      status.element,
      buttonRow(
        status.button(t("delete"), remove),
        status.button(t("export"), exportSet),
        status.button(t("done"), done, PRIMARY),
      ),
    ),
  );
  return { element, show };
}

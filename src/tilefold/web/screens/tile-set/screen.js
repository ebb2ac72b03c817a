// Editing one tile set. Each change is saved by itself, as it is made.

import { Refusal } from "../../core/refusal.js";
import { shrinkPicture } from "../../services/files/pictures.js";
import { explain, t } from "../../services/messages.js";
import { goBack } from "../../services/navigation.js";
import { changeSettings, settings } from "../../services/storage/settings.js";
import {
  changeTileSet,
  deleteTileSet,
  loadTileSets,
  MAX_TEXT,
  onTileSetsChanged,
  saveTileSets,
  TILE_COUNT,
  tileSetsFile,
} from "../../services/storage/tile-sets.js";
import { buttonRow, PRIMARY } from "../../widgets/buttons.js";
import { chips, field } from "../../widgets/controls.js";
import { h } from "../../widgets/dom.js";
import { acceptFiles } from "../../widgets/drops.js";
import { saveJson } from "../../widgets/file-controls.js";
import { card, column, heading } from "../../widgets/layout.js";
import { lookOfSet } from "../../widgets/looks/looks.js";
import { attempt, notify, setNotice } from "../../widgets/notices.js";
import { Status } from "../../widgets/status.js";
import { firstTiles, namedSwatch } from "../../widgets/swatch.js";
import { faceForm, showText } from "./face-form.js";

/** @import {Face, TileSet} from "../../services/storage/tile-sets.js" */

const VALUES = firstTiles(TILE_COUNT);

/** @param {TileSet} set @param {number} value @param {Face} changes an empty part is removed */
function changeFace({ tiles }, value, changes) {
  const parts = Object.entries({ ...tiles[value], ...changes }).filter(([, part]) => part);
  if (parts.length) tiles[value] = Object.fromEntries(parts);
  else delete tiles[value];
}

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { parts: [id] }, signal) {
  const find = async () => (await loadTileSets()).find((set) => set.id === id);
  const found = await find();
  if (signal.aborted) return;
  const state = {
    set: found ?? { id, name: t("set.untitled"), tiles: {} },
    /** A new set is stored with its first change. */
    stored: Boolean(found),
    deleted: false,
    selected: VALUES[0],
    picturesComing: 0,
    /** The latest write. @type {Promise<unknown>} */
    saving: Promise.resolve(),
  };

  /** @param {(set: TileSet) => void} change */
  async function save(change) {
    const writing = changeTileSet(
      id,
      change,
      state.stored || state.deleted ? undefined : state.set,
    );
    state.saving = writing.catch(() => {});
    const set = await writing;
    if (!set) throw new Refusal("set.gone");
    Object.assign(state, { set, stored: true });
  }

  /** They go on loading if the player leaves. @param {File[]} files */
  async function addPictures(files) {
    const values = VALUES.filter((value) => value >= state.selected);
    if (files.length > values.length)
      return status.complain(t("set.tooMany", { count: values.length }));
    files.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
    state.picturesComing++;
    try {
      // All are read before any is used, so one bad file leaves the set as it was.
      /** @type {string[]} */
      const pictures = [];
      for (const file of files) {
        const text = t("set.loading", { at: pictures.length + 1, total: files.length });
        setNotice("pictures", { text, busy: true });
        pictures.push(await shrinkPicture(file));
        if (state.deleted) return setNotice("pictures", null);
      }
      await save((set) => pictures.map((picture, at) => changeFace(set, values[at], { picture })));
      setNotice("pictures", null);
      notify(t("set.added", { count: files.length }));
    } catch (error) {
      setNotice("pictures", { text: explain(error) });
    } finally {
      state.picturesComing--;
    }
  }

  async function remove() {
    state.deleted = true;
    await state.saving;
    await deleteTileSet(id).catch((error) => {
      state.deleted = false;
      throw error;
    });
    const { set, stored } = state;
    const wasChosen = settings.look === id;
    if (wasChosen) changeSettings({ look: "numbers" });
    const restore = () =>
      attempt(async () => {
        await saveTileSets(set);
        if (wasChosen) changeSettings({ look: id });
      });
    if (stored) notify(t("set.deleted", { name: set.name }), [t("undo"), restore]);
    if (!signal.aborted) goBack("#/settings");
  }

  async function done() {
    await state.saving;
    if (state.stored || state.picturesComing) changeSettings({ look: id });
    if (!signal.aborted) goBack("#/settings");
  }

  const status = new Status();
  const name = h("input", { maxlength: MAX_TEXT });
  name.oninput = () => {
    const text = name.value.trim() || t("set.untitled");
    status.run(() => save((set) => Object.assign(set, { name: text })));
  };
  const palette = chips(
    t("set.tile"),
    VALUES.map((value) => [value, h("span")]),
    (value) => {
      state.selected = value;
      show();
    },
  );
  palette.classList.add("palette");
  const form = faceForm((changes) => {
    const { selected } = state;
    status.run(() => save((set) => changeFace(set, selected, changes)));
  }, addPictures);

  function show() {
    const { set, selected } = state;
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

  async function takeStored() {
    const set = await find();
    if (signal.aborted) return;
    if (set) Object.assign(state, { set, stored: true });
    else if (state.stored && !state.deleted) status.complain(t("set.gone"));
    show();
  }

  const exportSet = async () => {
    await state.saving;
    saveJson("tilefold-tiles", tileSetsFile([state.set]), status);
  };
  root.append(
    column(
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
    ),
  );
  onTileSetsChanged(() => attempt(takeStored), signal);
  acceptFiles(document, addPictures, { signal });
  show();
}

// The controls for one tile of a set: its word, picture and colours.

import { t } from "../../services/messages.js";
import { MAX_TEXT } from "../../services/storage/tile-sets.js";
import { button, buttonRow } from "../../widgets/buttons.js";
import { field } from "../../widgets/controls.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { filePicker } from "../../widgets/file-controls.js";
import { card, note } from "../../widgets/layout.js";

/** @import {Face} from "../../services/storage/tile-sets.js" */

/** A field that is being typed in is ahead of what is stored. @param {HTMLInputElement} input @param {string} text */
export function showText(input, text) {
  if (document.activeElement !== input || !document.hasFocus()) input.value = text;
}

/** @param {string} rgb as a computed style gives it */
function toHex(rgb) {
  const parts = (rgb.match(/\d+/g) ?? []).slice(0, 3);
  return `#${parts.map((part) => Number(part).toString(16).padStart(2, "0")).join("")}`;
}

/** @param {(changes: Face) => void} change @param {(files: File[]) => unknown} addPictures */
export function faceForm(change, addPictures) {
  const label = h("input", {
    maxlength: MAX_TEXT,
    oninput: () => change({ label: label.value.trim() }),
  });
  const fill = h("input", { type: "color", oninput: () => change({ fill: fill.value }) });
  const ink = h("input", { type: "color", oninput: () => change({ ink: ink.value }) });
  const labelField = field("", label);
  const removePicture = button(t("set.removePicture"), () => change({ picture: "" }));
  const reset = button(t("set.reset"), () => change({ label: "", picture: "", fill: "", ink: "" }));
  const element = card(
    labelField,
    h("div", { class: "fields" }, field(t("set.fill"), fill), field(t("set.ink"), ink)),
    buttonRow(
      filePicker(t("set.pictures"), { accept: "image/*" }, addPictures),
      removePicture,
      reset,
    ),
    note(t("set.help")),
  );
  let shownValue = 0;

  /** @param {number} value @param {Face} face @param {Element} tile as it is drawn */
  function show(value, face, tile) {
    if (value !== shownValue) label.value = face.label ?? "";
    shownValue = value;
    const { backgroundColor, color } = getComputedStyle(tile);
    setText(labelField.children[0], t("set.label", { number: value }));
    showText(label, face.label ?? "");
    showText(fill, toHex(backgroundColor));
    showText(ink, toHex(color));
    setShown(removePicture, face.picture);
  }
  return Object.assign(element, { show });
}

// Paints tiles that show a word, an emoji or a picture in place of their number.

import { t } from "../../services/messages.js";
import { NUMBERS } from "../board.js";
import { h } from "../dom.js";
import { fit } from "./fit.js";

/** @import {Face} from "../../services/storage/tile-sets.js" */

/** @param {Map<number, Face>} faces @param {boolean} cornerNumbers @returns {import("../board.js").Look} */
export function lookOf(faces, cornerNumbers) {
  /** Fitting a label takes a while, so each face is built once. @type {Map<number, Node[]>} */
  const built = new Map();
  return {
    faces,
    name(number) {
      const face = faces.get(number);
      const name = face?.caption ?? face?.label;
      return name ? t("look.named", { name, number }) : String(number);
    },
    paint(tile, value) {
      const face = faces.get(value) ?? {};
      NUMBERS.paint(tile, value);
      tile.style.setProperty("--fill", face.fill ?? "");
      tile.style.setProperty("--ink", face.ink ?? (face.fill ? inkFor(face.fill) : ""));
      if (!face.label && !face.picture) return;
      const parts = built.get(value) ?? build(face, cornerNumbers ? value : 0);
      built.set(value, parts);
      tile.classList.remove("short");
      tile.replaceChildren(...parts.map((part) => part.cloneNode(true)));
    },
  };
}

/** @param {Face} face @param {number} corner the number to show, or 0 */
function build({ label, caption, picture }, corner) {
  // These bounds keep the text inside a hexagon as well.
  const height = (picture ? 0.26 : caption ? 0.5 : 0.7) - (corner && !picture ? 0.1 : 0);
  const { size, lines } = fit(label ?? "", 0.82, height);
  const words = h(
    "div",
    { class: "words", "--size": size },
    ...lines.map((line) => h("div", {}, line)),
    caption && h("small", {}, caption),
  );
  return [
    picture && h("img", { src: picture, alt: "" }),
    label && words,
    corner && h("div", { class: "corner" }, String(corner)),
  ].filter((part) => part instanceof Node);
}

/** Black or white, whichever reads better. @param {string} fill */
function inkFor(fill) {
  const light = (/** @type {number} */ at) =>
    (Number.parseInt(fill.slice(at, at + 2), 16) / 255) ** 2.2;
  return 0.2126 * light(1) + 0.7152 * light(3) + 0.0722 * light(5) > 0.18 ? "#000000" : "#ffffff";
}

// Paints tiles that show a word, an emoji or a picture in place of their number.

import { NUMBERS } from "../ui/board-view.js";
import { h } from "../ui/controls.js";
import { t } from "../ui/messages.js";
import { fit } from "./fit.js";

/**
 * @typedef {object} Face
 * @property {string} [label]
 * @property {string} [caption] a small line under the label
 * @property {string} [picture] a data: address
 * @property {string} [fill]
 * @property {string} [ink]
 */
/** @typedef {import("../ui/board-view.js").Look & {faces?: Map<number, Face>}} FacedLook */

/** @param {Map<number, Face>} faces @param {boolean} cornerNumbers @returns {FacedLook} */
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
      tile.style.setProperty("--ink", face.ink ?? "");
      if (!face.label && !face.picture) return;
      const parts = built.get(value) ?? build(face, cornerNumbers ? value : 0);
      built.set(value, parts);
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

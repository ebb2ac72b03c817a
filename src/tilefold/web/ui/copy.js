// Handing text to the player.

import { button, field, h } from "./controls.js";
import { t } from "./messages.js";

/** @param {string} value @param {Record<string, string>} [attributes] */
export function linkBox(value, attributes = {}) {
  const box = h("input", { readonly: true, value, "aria-label": t("link"), ...attributes });
  box.onfocus = () => box.select();
  return box;
}

/** Copies a box's text. @param {HTMLInputElement | HTMLTextAreaElement} box @returns what to say */
export async function copy(box) {
  box.focus();
  box.select();
  try {
    await navigator.clipboard.writeText(box.value);
    return t("copied");
  } catch {
    // Plain http has no navigator.clipboard.
    return t(document.execCommand("copy") ? "copied" : "copyByHand");
  }
}

/**
 * @param {import("./dialog.js").Dialog} dialog @param {HTMLInputElement | HTMLTextAreaElement} box
 * @param {string} [label]
 */
export const withCopyButton = (dialog, box, label) =>
  h(
    "div",
    { class: "with-button" },
    label ? field(label, box) : box,
    button(t("copy"), async () => dialog.say(await copy(box)), "primary"),
  );

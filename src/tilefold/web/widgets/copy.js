// Handing text to the player.

import { sentences, t } from "../services/messages.js";
import { button } from "./buttons.js";
import { field } from "./controls.js";
import { h } from "./dom.js";

/** @import {Status} from "./status.js" */

/** @param {string} text @returns whether it worked */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain http has no navigator.clipboard.
    const box = document.body.appendChild(h("textarea", { class: "unseen", readonly: true }, text));
    const focused = document.activeElement;
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}

/**
 * Says that it was copied, or else shows it, to be copied by hand.
 * @param {string} text @param {Status} status @param {string} [warning]
 */
export async function copyOrShow(text, status, warning = "") {
  if (await copyText(text)) status.say(sentences(t("copied"), warning));
  else status.say(t("copyByHand"), h("code", {}, text));
}

/**
 * Text in a box, with a button that copies it.
 * @param {string} label @param {Status} status
 * @param {HTMLInputElement | HTMLTextAreaElement} [box]
 */
export function copyField(label, status, box = h("input")) {
  box.readOnly = true;
  box.onfocus = () => box.select();
  async function copy() {
    const copied = await copyText(box.value);
    if (!copied) box.focus();
    status.say(t(copied ? "copied" : "copyByHand"));
  }
  const element = h("div", { class: "with-button" }, field(label, box), button(t("copy"), copy));
  return Object.assign(element, { box });
}

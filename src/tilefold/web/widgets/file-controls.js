// Files in by picker, and files out.

import { t } from "../services/messages.js";
import { button, buttonRow } from "./buttons.js";
import { copyText } from "./copy.js";
import { h } from "./dom.js";

/** @import {Status} from "./status.js" */

/**
 * @param {string} text @param {Record<string, any>} attributes of the file input
 * @param {(files: File[]) => unknown} take @param {Parameters<typeof button>[2]} [options]
 */
export function filePicker(text, attributes, take, options) {
  const input = h("input", { type: "file", hidden: true, multiple: true, ...attributes });
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    // Otherwise the same file could not be picked twice.
    input.value = "";
    if (files.length) take(files);
  };
  return h(
    "span",
    { class: "picker" },
    button(text, () => input.click(), options),
    input,
  );
}

/** @param {File} file */
export function download(file) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {File} file */
export const canSend = (file) => Boolean(navigator.canShare?.({ files: [file] }));

/** Opens the system's share sheet. @param {File} file @param {Status} status */
export const send = (file, status) =>
  navigator
    .share({ files: [file] })
    .catch((error) => error.name === "AbortError" || status.complain(t("file.notSent")));

/**
 * Downloads the data, and offers other ways out: a browser inside another app, such as WeChat's,
 * may ignore a download without telling the page.
 * @param {string} name @param {object} data or its text as a Blob @param {Status} status
 */
export function saveJson(name, data, status) {
  const text = data instanceof Blob ? data : `${JSON.stringify(data)}\n`;
  download(new File([text], `${name}.json`, { type: "application/json" }));
  // Chrome sends no JSON. Tilefold knows a file by its content, so plain text does as well.
  const plain = new File([text], `${name}.txt`, { type: "text/plain" });
  const copy = async () =>
    (await copyText(typeof text === "string" ? text : await text.text()))
      ? status.say(t("file.copied"))
      : status.complain(t("file.notCopied"));
  status.say(
    t("file.saved", { name: `${name}.json` }),
    buttonRow(
      canSend(plain) && button(t("file.send"), () => send(plain, status)),
      button(t("file.copy"), copy),
    ),
  );
}

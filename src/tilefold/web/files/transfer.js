// Files in by picker, and files out.

import { button, h } from "../ui/controls.js";

/**
 * @param {string} text @param {Record<string, any>} attributes of the file input
 * @param {(files: File[]) => void} take
 */
export function filePicker(text, attributes, take) {
  const input = h("input", { type: "file", hidden: true, ...attributes });
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    // Otherwise the same file could not be picked twice.
    input.value = "";
    if (files.length) take(files);
  };
  return h(
    "span",
    { class: "picker" },
    button(text, () => input.click()),
    input,
  );
}

/** @param {string} name @param {Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {object} data */
export const jsonFile = (data) =>
  new Blob([JSON.stringify(data), "\n"], { type: "application/json" });

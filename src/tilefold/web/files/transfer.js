// Files in, by picker, drop or paste, and files out.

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

/** @param {HTMLElement} element @param {(files: File[]) => void} take */
export function acceptFiles(element, take) {
  /** @param {Event} event @param {DataTransfer | null} transfer */
  const receive = (event, transfer) => {
    if (!transfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    take([...transfer.files]);
  };
  element.addEventListener("dragover", (event) => event.preventDefault());
  element.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  element.addEventListener("paste", (event) => receive(event, event.clipboardData));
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

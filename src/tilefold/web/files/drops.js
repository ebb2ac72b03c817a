// Files in, by drop or paste.

/**
 * @param {HTMLElement} element @param {(files: File[]) => void} take
 * @param {boolean} [textToo] pasted text counts as a file
 */
export function acceptFiles(element, take, textToo = false) {
  /** @param {Event} event @param {DataTransfer | null} transfer */
  const receive = (event, transfer) => {
    const files = [...(transfer?.files ?? [])];
    const text = textToo && !files.length && transfer?.getData("text");
    if (text) files.push(new File([text], ""));
    // What is dropped on a dialog is for that dialog alone.
    const dialog = /** @type {Element} */ (event.target).closest?.("dialog");
    const ours = !dialog || dialog.contains(element);
    // Left alone, a dropped file would replace the page.
    if (transfer?.files.length || (ours && text)) event.preventDefault();
    if (ours && files.length) take(files);
  };
  element.addEventListener("dragover", (event) => event.preventDefault());
  element.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  element.addEventListener("paste", (event) => receive(event, event.clipboardData));
}

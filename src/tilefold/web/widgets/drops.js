// Files in, by drop or paste.

/**
 * A screen's own listener comes before the page's, which then leaves the event alone.
 * @param {Document | Window} target @param {(files: File[]) => unknown} take
 * @param {{textToo?: boolean, signal?: AbortSignal}} options with `textToo`, pasted text is a file
 */
export function acceptFiles(target, take, { textToo = false, signal }) {
  /** @param {Event} event */
  const receive = (event) => {
    const { dataTransfer, clipboardData } = /** @type {DragEvent & ClipboardEvent} */ (event);
    const transfer = dataTransfer ?? clipboardData;
    const files = [...(transfer?.files ?? [])];
    const inField = event.target instanceof Element && event.target.matches("input, textarea");
    const text = textToo && !inField && !files.length && transfer?.getData("text");
    if (text) files.push(new File([text], ""));
    if (!files.length || event.defaultPrevented) return;
    // Left alone, a dropped file would replace the page.
    event.preventDefault();
    take(files);
  };
  target.addEventListener("dragover", (event) => event.preventDefault(), { signal });
  target.addEventListener("drop", receive, { signal });
  target.addEventListener("paste", receive, { signal });
}

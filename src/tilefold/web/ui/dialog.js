// A modal dialog. Escape, the backdrop and the browser's Back button all close it.

import { explain, h, iconButton, uniqueId } from "./controls.js";
import { t } from "./messages.js";

/** @type {Dialog[]} */
const open = [];

/** One history entry stands for "a dialog is open", however many there are, and is reused. */
function matchHistory() {
  const address = location.pathname + (open[0]?.query ?? "");
  if (history.state === "dialog") history.replaceState("dialog", "", address);
  else if (open.length) {
    history.replaceState("board", "");
    history.pushState("dialog", "", address);
  }
}

addEventListener("popstate", ({ state }) => {
  // Forward, to an online game that Back has left.
  if (state === "dialog" && location.search && !open.length) location.reload();
  if (state !== "board") return;
  // With nothing left to close, Back was meant to leave the page.
  if (open.length) open.at(-1)?.close();
  else history.back();
});

export class Dialog {
  title = h("h2", { id: uniqueId(), tabindex: -1, autofocus: true });
  body = h("div", { class: "body" });
  footer = h("div", { class: "buttons" });
  #status = h("p", { class: "status", role: "status" });
  #closing = new AbortController();
  /** Aborted when the dialog closes. */
  signal = this.#closing.signal;

  /** @param {string} title @param {string} [kind] @param {string} [query] the address while it is open */
  constructor(title, kind, query) {
    this.query = query;
    const close = () => this.close();
    this.title.textContent = title;
    this.element = h(
      "dialog",
      { class: kind, "aria-labelledby": this.title.id, onclose: close },
      h("div", { class: "heading" }, this.title, iconButton("close", t("close"), close)),
      this.body,
      this.#status,
      this.footer,
    );
    // A drag that merely ends on the backdrop, as when selecting text, does not count.
    let pressed = false;
    this.element.onpointerdown = (event) => {
      pressed = this.#onBackdrop(event);
    };
    this.element.onclick = (event) => {
      if (pressed && this.#onBackdrop(event)) close();
    };
    document.body.appendChild(this.element).showModal();
    open.push(this);
    matchHistory();
    dispatchEvent(new Event("dialog-opened"));
  }

  /** @param {MouseEvent} event */
  #onBackdrop({ target, clientX: x, clientY: y }) {
    const { left, right, top, bottom } = this.element.getBoundingClientRect();
    return target === this.element && (x < left || x > right || y < top || y > bottom);
  }

  /** Closes whatever has been opened on top of this. */
  comeToFront() {
    for (const dialog of open.slice(open.indexOf(this) + 1).reverse()) dialog.close();
  }

  close() {
    if (this.signal.aborted) return;
    open.splice(open.indexOf(this), 1);
    this.element.close();
    this.element.remove();
    this.#closing.abort();
    matchHistory();
  }

  /** @param {(Node | string)[]} message */
  say(...message) {
    this.#status.classList.remove("bad");
    this.#status.replaceChildren(...message);
  }

  /** @param {string} message */
  complain(message) {
    this.say(message);
    this.#status.classList.add("bad");
  }

  /** Runs an action, and shows why if it is refused. @param {() => unknown} action */
  async attempt(action) {
    this.say();
    try {
      await action();
    } catch (error) {
      if (!this.signal.aborted) this.complain(explain(error));
    }
  }
}

export function closeDialogs() {
  for (const dialog of open.toReversed()) dialog.close();
}

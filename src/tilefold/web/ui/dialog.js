// A modal dialog. Escape, the backdrop and the browser's Back button all close it.

import { explain, h, iconButton, uniqueId } from "./controls.js";
import { t } from "./messages.js";

/** @type {Dialog[]} */
const open = [];
let goingBack = false;

/** One history entry stands for "a dialog is open", however many there are. */
function matchHistory() {
  const marked = Boolean(history.state?.dialog);
  const address = location.pathname + (open[0]?.query ?? "");
  if (goingBack) return;
  if (open.length) history[marked ? "replaceState" : "pushState"]({ dialog: true }, "", address);
  else if (marked) {
    goingBack = true;
    history.back();
  }
}

addEventListener("popstate", () => {
  if (!goingBack) open.at(-1)?.close();
  goingBack = false;
  matchHistory();
});
// A reload with a dialog open leaves its mark behind.
if (history.state?.dialog) history.replaceState(null, "");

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
    this.element.onpointerdown = ({ target }) => {
      pressed = target === this.element;
    };
    this.element.onclick = ({ target }) => {
      if (pressed && target === this.element) close();
    };
    document.body.appendChild(this.element).showModal();
    open.push(this);
    matchHistory();
    dispatchEvent(new Event("dialog-opened"));
  }

  close() {
    if (this.signal.aborted) return;
    open.splice(open.indexOf(this), 1);
    this.element.close();
    this.element.remove();
    this.#closing.abort();
    // Later, because one dialog often gives way to another.
    setTimeout(matchHistory);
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

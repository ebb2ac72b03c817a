// A line that tells how an action is going: that it is busy, what came of it, or why it failed.

import { Refusal } from "../core/refusal.js";
import { explain, t } from "../services/messages.js";
import { button } from "./buttons.js";
import { fill, h } from "./dom.js";

/** @import {Child} from "./dom.js" */

// A shorter wait is not shown, since that would only flicker.
const NOTICEABLE = 200;
const MAY_PASS =
  /^(server\.(?!none|unknown|refused|banned|tried|spent|signed_out)|storage\.|coach\.|notLoaded)/;

/** The button for a failure that may be temporary. @param {unknown} error @param {() => unknown} again */
export function retryButton(error, again) {
  if (!(error instanceof Refusal) || !MAY_PASS.test(error.key)) return null;
  return button(t("retry"), error.key === "notLoaded" ? () => location.reload() : again);
}

export class Status {
  element = h("div", { class: "status", role: "status" });
  #runs = 0;
  #timer = 0;

  /** @param {string} kind @param {string} text @param {Child[]} extras */
  #show(kind, text, extras) {
    clearTimeout(this.#timer);
    this.element.className = `status ${kind}`;
    fill(this.element, text && h("span", {}, text), ...extras);
  }

  /** @param {string} [text] @param {Child[]} extras */
  say(text = "", ...extras) {
    this.#show("", text, extras);
  }

  /** @param {string} text @param {Child[]} extras */
  complain(text, ...extras) {
    this.#show("bad", text, extras);
  }

  /** @param {string} text @param {Child[]} extras */
  busy(text, ...extras) {
    // A screen reader would read the same words out again.
    if (!extras.length && this.element.matches(".busy") && this.element.textContent === text)
      return;
    this.#show("busy", text, extras);
  }

  /** Whatever is running no longer matters. */
  clear() {
    this.#runs++;
    this.say();
  }

  /**
   * Runs an action. Of several at once, only the latest is reported on.
   * @param {() => unknown} action it may give a message to end on @param {string} [busyText]
   */
  async run(action, busyText = t("working")) {
    const run = ++this.#runs;
    this.say();
    this.#timer = setTimeout(() => this.busy(busyText), NOTICEABLE);
    try {
      const message = await action();
      if (run !== this.#runs) return;
      if (typeof message === "string") this.say(message);
      else if (this.element.matches(".busy, :empty")) this.say();
    } catch (error) {
      if (run !== this.#runs || Object(error).name === "AbortError") return;
      const retry = retryButton(error, () => this.run(action, busyText));
      this.complain(explain(error), retry);
    }
  }

  /**
   * A button whose action this reports on. Presses while it is busy are dropped.
   * @param {string} text @param {() => unknown} action @param {Parameters<typeof button>[2]} [options]
   */
  button(text, action, options) {
    const press = async () => {
      if (element.hasAttribute("aria-busy")) return;
      element.setAttribute("aria-busy", "true");
      await this.run(action).finally(() => element.removeAttribute("aria-busy"));
    };
    const element = button(text, press, options);
    return element;
  }
}

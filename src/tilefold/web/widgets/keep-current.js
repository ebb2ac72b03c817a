// Keeps part of a screen in step with the server, and says when it cannot.

import { explain, sentences, t } from "../services/messages.js";
import { repeatWhileVisible } from "../services/repeat.js";
import { Status } from "./status.js";

/**
 * Asks every few seconds. An answer is dropped if a later question has been asked.
 * @template Answer
 * @param {{ask: () => Promise<Answer>, show: (answer: Answer) => void, seconds: number}} source
 * @param {AbortSignal} signal
 * @returns `reload` asks at once, and `element` tells of a wait or a failure
 */
export function keepCurrent({ ask, show, seconds }, signal) {
  const status = new Status();
  let asked = 0;
  let waiting = 0;
  let isShown = false;

  /** @returns whether the answer was shown */
  async function update() {
    const question = ++asked;
    waiting++;
    const answer = await ask().finally(() => waiting--);
    if (question !== asked || signal.aborted) return false;
    show(answer);
    isShown = true;
    return true;
  }

  async function updateQuietly() {
    if (waiting) return;
    const question = asked + 1;
    try {
      if (await update()) status.clear();
    } catch (error) {
      const why = sentences(explain(error), isShown && t("outOfDate"));
      // Said once, or a screen reader would repeat it at every try.
      if (question === asked && status.element.firstChild?.textContent !== why)
        status.complain(why);
    }
  }

  function reload() {
    isShown = false;
    return status.run(update, t("loading"));
  }

  repeatWhileVisible(updateQuietly, seconds, signal);
  return { element: status.element, reload };
}

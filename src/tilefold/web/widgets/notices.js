// Short messages. They take room of their own, and so cover nothing. Only the newest is shown;
// when it goes, the one before it comes back.

import { explain } from "../services/messages.js";
import { button } from "./buttons.js";
import { byId, fill, setShown } from "./dom.js";
import { retryButton } from "./status.js";

/** @typedef {{text: string, action?: HTMLElement | null, busy?: boolean, isTrue?: () => unknown}} Notice */

const TEMPORARY = "temporary";
const SECONDS = 6;

/** By topic, oldest first. @type {Map<string, Notice>} */
const notices = new Map();
let timer = 0;

function draw() {
  const notice = [...notices.values()].at(-1);
  byId("notice-text").textContent = notice?.text ?? "";
  fill(byId("notice-action"), notice?.action);
  setShown(byId("notice-close"), notice);
  byId("notice").className = notice?.busy ? "shown busy" : notice ? "shown" : "";
}

/** It stays until it is closed, or another on its topic comes.
 * @param {string} topic @param {Notice | null} notice null takes it away */
export function setNotice(topic, notice) {
  notices.delete(topic);
  if (notice) notices.set(topic, notice);
  draw();
}

/** Takes away those that no longer hold. main.js calls it when the game or the place changes. */
export function dropUntrueNotices() {
  for (const [topic, { isTrue }] of notices) if (isTrue && !isTrue()) setNotice(topic, null);
}

/** For a screen that has a better place for them than the bottom of the window.
 * @param {HTMLElement} holder @param {AbortSignal} signal */
export function holdNotices(holder, signal) {
  const notice = holder.appendChild(byId("notice"));
  signal.addEventListener("abort", () => byId("screen").after(notice));
}

/** It goes by itself.
 * @param {string} text @param {[string, () => unknown]} [offer] a button
 * @param {Notice["isTrue"]} [isTrue] */
export function notify(text, offer, isTrue) {
  const take = () => {
    setNotice(TEMPORARY, null);
    offer?.[1]();
  };
  setNotice(TEMPORARY, { text, action: offer && button(offer[0], take), isTrue });
  clearTimeout(timer);
  timer = setTimeout(() => setNotice(TEMPORARY, null), 1000 * SECONDS * (offer ? 1.5 : 1));
}

/** Runs an action that has no status line of its own, and tells why if it fails.
 * @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    const again = () => {
      setNotice("failure", null);
      attempt(action);
    };
    setNotice("failure", { text: explain(error), action: retryButton(error, again) });
  }
}

byId("notice-close").onclick = () => setNotice([...notices.keys()].at(-1) ?? "", null);

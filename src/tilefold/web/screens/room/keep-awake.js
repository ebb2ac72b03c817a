// Keeps the display from sleeping while nobody touches the computer.

import { h } from "../../widgets/dom.js";

/** @param {HTMLElement} root @param {AbortSignal} signal */
export function keepScreenAwake(root, signal) {
  // The Wake Lock API is missing over plain http, which is how most classrooms connect.
  const hold = navigator.wakeLock ? () => holdWakeLock(signal) : playBlankVideo(root, signal);
  // Either is refused while the page is hidden, and is given up when it becomes so.
  const tryToHold = () => hold().catch(() => {});
  tryToHold();
  document.addEventListener("visibilitychange", tryToHold, { signal });
}

/** @param {AbortSignal} signal */
async function holdWakeLock(signal) {
  const lock = await navigator.wakeLock.request("screen");
  if (signal.aborted) lock.release();
  else signal.addEventListener("abort", () => lock.release());
}

/**
 * Chromium and Firefox keep the display on for a muted video, if it is a stream and lies in view.
 * @param {HTMLElement} root @param {AbortSignal} signal @returns a function that starts it
 */
function playBlankVideo(root, signal) {
  const canvas = h("canvas", { width: 2, height: 2 });
  const video = h("video", { class: "keep-awake", playsinline: "", "aria-hidden": "true" });
  Object.assign(video, { muted: true, srcObject: canvas.captureStream() });
  root.append(video);
  signal.addEventListener("abort", () => video.pause());
  return () => {
    // It plays only once it has a frame.
    canvas.getContext("2d")?.fillRect(0, 0, 2, 2);
    return video.play();
  };
}

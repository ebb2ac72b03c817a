// The animations that every move makes.
//
// The compositor runs them, but Chrome wakes the main thread for every frame of the last 50 ms of
// each, which was half of all that a move cost. So they never end: each holds its last frame,
// and is cancelled along with others. A cancelled one is played again on the next element that
// needs it, which spares the browser working out its keyframes anew.

import { postpone } from "../services/postpone.js";

/**
 * @typedef {object} Motion an element's animation
 * @property {Animation} animation
 * @property {number} duration how long it is to be seen moving
 * @property {Animation[]} idle where the animation is kept afterwards
 */

const HOLD = 10;
const FRAME = 16;

/** @type {Map<Element, Motion>} */
const running = new Map();
/** Idle animations, by their keyframes and timing. @type {WeakMap<Keyframe[], Record<string, Animation[]>>} */
const kept = new WeakMap();

/** Until it comes to rest, in milliseconds. @param {Element} element */
export function timeLeft(element) {
  const motion = running.get(element);
  if (motion?.animation.playState !== "running") return 0;
  return Math.max(0, motion.duration - Number(motion.animation.currentTime));
}

/** @param {Animation} animation @param {Element | null} element */
function setTarget(animation, element) {
  /** @type {KeyframeEffect} */ (animation.effect).target = element;
}

/** Unlike `getAnimations()`, this makes the browser work out no styles. @param {Element} element */
export function stopAnimation(element) {
  const motion = running.get(element);
  if (!motion) return;
  motion.animation.cancel();
  // Or an idle animation would keep a closed screen in memory.
  setTarget(motion.animation, null);
  motion.idle.push(motion.animation);
  running.delete(element);
}

function stopFinished() {
  let longest = 0;
  for (const element of running.keys()) {
    const left = timeLeft(element);
    longest = Math.max(longest, left);
    if (!left) stopAnimation(element);
  }
  if (longest) postpone(stopFinished, longest);
}

/** @param {Keyframe[]} keyframes @param {number} duration @param {number} headStart */
function heldAnimation(keyframes, duration, headStart) {
  const last = keyframes.length - 1;
  const early = keyframes.map((frame, at) => ({
    ...frame,
    offset: (frame.offset ?? at / last) / HOLD,
  }));
  const held = [...early, { ...keyframes[last], offset: 1 }];
  /** @type {KeyframeEffectOptions} */
  const timing = { duration: HOLD * duration, delay: -headStart, fill: "backwards" };
  return new Animation(new KeyframeEffect(null, held, timing));
}

/**
 * It replaces the element's last one: two at once would be run by the main thread, frame by frame.
 * @param {Element} element @param {Keyframe[]} keyframes the last must look as it does at rest
 * @param {number} duration
 * @param {number} [headStart] in milliseconds, so that it has moved by the very first frame
 */
export function animate(element, keyframes, duration, headStart = 0) {
  stopAnimation(element);
  const byTiming = kept.get(keyframes) ?? {};
  kept.set(keyframes, byTiming);
  const timing = `${duration} ${headStart}`;
  byTiming[timing] ??= [];
  const idle = byTiming[timing];
  const animation = idle.pop() ?? heldAnimation(keyframes, duration, headStart);
  setTarget(animation, element);
  // This plays it. `play()` would settle the start in a further frame. An idle timeline may lag.
  animation.startTime = Math.max(Number(document.timeline.currentTime), performance.now() - FRAME);
  running.set(element, { animation, duration: duration - headStart, idle });
  // Once for all the animations of a move.
  postpone(stopFinished, 0);
}

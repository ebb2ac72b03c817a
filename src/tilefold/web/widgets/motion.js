// The animations that every move makes.
//
// The compositor runs them, but Chrome wakes the main thread for every frame of the last 50 ms of
// each, which was half of all that a move cost. So they never end: each holds its last frame,
// and is cancelled along with others. A cancelled one is played again on the next element that
// needs it, which spares the browser working out its keyframes anew.

/**
 * @typedef {object} Motion one playing of an animation
 * @property {Animation} animation
 * @property {Element} element
 * @property {string} property the first that it animates
 * @property {number} duration how long it is to be seen moving
 * @property {Animation[]} idle where the animation is kept afterwards
 */

const HOLD = 10;
const FRAME = 16;

/** @type {Set<Motion>} */
const running = new Set();
/** Idle animations, by their keyframes and timing. @type {WeakMap<Keyframe[], Record<string, Animation[]>>} */
const kept = new WeakMap();
let timer = 0;
let isCleanupQueued = false;

/** In milliseconds; 0 once it has arrived. @param {Motion} motion */
export const timeLeft = (motion) =>
  running.has(motion) && motion.animation.playState === "running"
    ? Math.max(0, motion.duration - Number(motion.animation.currentTime))
    : 0;

/** @param {Animation} animation @param {Element | null} element */
function setTarget(animation, element) {
  /** @type {KeyframeEffect} */ (animation.effect).target = element;
}

/** @param {Motion} motion */
function stop(motion) {
  motion.animation.cancel();
  // Or an idle animation would keep a closed screen in memory.
  setTarget(motion.animation, null);
  motion.idle.push(motion.animation);
  running.delete(motion);
}

function stopFinished() {
  isCleanupQueued = false;
  let longest = 0;
  for (const motion of running) {
    const left = timeLeft(motion);
    longest = Math.max(longest, left);
    if (!left) stop(motion);
  }
  clearTimeout(timer);
  if (longest) timer = setTimeout(stopFinished, longest + 20);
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
 * It replaces the element's animation of the same property: two at once would be run by the main
 * thread, frame by frame.
 * @param {Element} element @param {Keyframe[]} keyframes the last must look as it does at rest
 * @param {number} duration
 * @param {number} [headStart] in milliseconds, so that it has moved by the very first frame
 */
export function animate(element, keyframes, duration, headStart = 0) {
  const [property] = Object.keys(keyframes[0]);
  stopAnimations(element, property);
  const byTiming = kept.get(keyframes) ?? {};
  kept.set(keyframes, byTiming);
  const timing = `${duration} ${headStart}`;
  byTiming[timing] ??= [];
  const idle = byTiming[timing];
  const animation = idle.pop() ?? heldAnimation(keyframes, duration, headStart);
  setTarget(animation, element);
  // This plays it. `play()` would settle the start in a further frame. An idle timeline may lag.
  animation.startTime = Math.max(Number(document.timeline.currentTime), performance.now() - FRAME);
  const motion = { animation, element, property, duration: duration - headStart, idle };
  running.add(motion);
  // Once for all the animations of a move.
  if (!isCleanupQueued) queueMicrotask(stopFinished);
  isCleanupQueued = true;
  return motion;
}

/** Unlike `getAnimations()`, this makes the browser work out no styles.
 * @param {Element} element @param {string} [property] or else all */
export function stopAnimations(element, property) {
  for (const motion of running) {
    if (motion.element === element && (!property || motion.property === property)) stop(motion);
  }
}

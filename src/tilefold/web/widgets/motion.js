// The animations that every move makes.
//
// The compositor runs them, but Chrome wakes the main thread for every frame of the last 50 ms of
// each, which was half of all that a move cost. So they never end: each holds its last frame,
// and is cancelled along with others.

const HOLD = 10;
const FRAME = 16;

/** With how long each is to be seen moving. @type {Map<Animation, {element: Element, duration: number}>} */
const running = new Map();
/** @type {WeakMap<Keyframe[], {duration: number, headStart: number, effect: KeyframeEffect}>} */
const effects = new WeakMap();
let timer = 0;
let isCleanupQueued = false;

/** @param {Animation} animation @param {number} duration */
const timeLeft = (animation, duration) =>
  animation.playState === "running" ? duration - Number(animation.currentTime) : 0;

function cancelFinished() {
  isCleanupQueued = false;
  let longest = 0;
  for (const [animation, { duration }] of running) {
    const left = timeLeft(animation, duration);
    longest = Math.max(longest, left);
    if (left > 0) continue;
    animation.cancel();
    running.delete(animation);
  }
  clearTimeout(timer);
  if (longest) timer = setTimeout(cancelFinished, longest + 20);
}

/** A copy of an effect costs less than reading its keyframes again.
 * @param {Keyframe[]} keyframes @param {number} duration @param {number} headStart */
function effectOf(keyframes, duration, headStart) {
  let made = effects.get(keyframes);
  if (made?.duration !== duration || made.headStart !== headStart) {
    const last = keyframes.length - 1;
    const early = keyframes.map((frame, at) => ({
      ...frame,
      offset: (frame.offset ?? at / last) / HOLD,
    }));
    const held = [...early, { ...keyframes[last], offset: 1 }];
    /** @type {KeyframeEffectOptions} */
    const timing = { duration: HOLD * duration, delay: -headStart, fill: "backwards" };
    made = { duration, headStart, effect: new KeyframeEffect(null, held, timing) };
    effects.set(keyframes, made);
  }
  return new KeyframeEffect(made.effect);
}

/**
 * @param {Element} element @param {Keyframe[]} keyframes the last must look as it does at rest
 * @param {number} duration
 * @param {number} [headStart] in milliseconds, so that it has moved by the very first frame
 */
export function animate(element, keyframes, duration, headStart = 0) {
  const effect = effectOf(keyframes, duration, headStart);
  effect.target = element;
  const animation = new Animation(effect);
  // This plays it. `play()` would settle the start in a further frame. An idle timeline may lag.
  animation.startTime = Math.max(Number(document.timeline.currentTime), performance.now() - FRAME);
  running.set(animation, { element, duration: duration - headStart });
  // Once for all the animations of a move.
  if (!isCleanupQueued) queueMicrotask(cancelFinished);
  isCleanupQueued = true;
  return animation;
}

/** Unlike `getAnimations()`, this makes the browser work out no styles. @param {Element} element */
export function stopAnimations(element) {
  for (const [animation, played] of running) {
    if (played.element !== element) continue;
    animation.cancel();
    running.delete(animation);
  }
}

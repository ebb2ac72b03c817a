// Sounds, made on the spot with Web Audio. All notes are of one pentatonic scale, so none clash.

import { settings } from "../services/storage/settings.js";

/** @import {Moment} from "./feedback.js" */

const SCALE = [0, 2, 4, 7, 9];
const MIDDLE_C = 261.63;

/**
 * Each note is [step of the scale, start, length, loudness], with times in seconds.
 * @type {Record<Moment, (rank: number) => number[][]>}
 */
const TUNES = {
  slide: () => [[-2, 0, 0.06, 0.05]],
  // The larger the tile, the higher the note.
  merge: (rank) => [[Math.min(rank, 14), 0, 0.16, 0.13]],
  blocked: () => [[-6, 0, 0.09, 0.12]],
  top: (rank) => [0, 2, 3].map((step, at) => [Math.min(rank, 12) + step, 0.07 * at, 0.3, 0.12]),
  power: () => [9, 6, 4, 7].map((step, at) => [step, 0.04 * at, 0.14, 0.1]),
  earn: () => [7, 10, 12, 15].map((step, at) => [step, 0.06 * at, 0.22, 0.1]),
  best: () => [8, 10, 13].map((step, at) => [step, 0.08 * at, 0.25, 0.1]),
  win: () => [5, 7, 8, 10, 12, 13, 15].map((step, at) => [step, 0.09 * at, 0.7, 0.11]),
  loss: () => [3, 2, 0].map((step, at) => [step, 0.1 + 0.2 * at, 0.6, 0.09]),
};

/** @type {AudioContext | undefined} */
let audio;
/** The latest tune that came while the sound was suspended. @type {number[][] | null} */
let waiting = null;

/** Starts the sound, or resumes it after a call or another app has suspended it. */
function wake() {
  audio ??= new AudioContext();
  // It fails while the system has the speaker, and the next tap tries again.
  if (audio.state !== "running") audio.resume().then(playWaiting, () => {});
  return audio;
}

function playWaiting() {
  if (audio && waiting) playNotes(audio, waiting);
  waiting = null;
}

// WebKit lets sound start only just after a tap or a key. A swipe, which makes the moves, is neither.
for (const type of ["touchend", "click", "keydown"]) {
  addEventListener(type, () => settings.sound && wake(), { capture: true, passive: true });
}

/** @param {Moment} moment @param {number} rank of the tile that was made */
export function playSound(moment, rank) {
  const notes = TUNES[moment](rank);
  const context = wake();
  // While it is suspended its clock stands still, so all notes given to it would sound together.
  // Just after a tap or a key it is about to start, and one tune may wait for that.
  if (context.state === "running") playNotes(context, notes);
  else waiting = navigator.userActivation.isActive ? notes : null;
}

/** @param {AudioContext} audio @param {number[][]} notes */
function playNotes(audio, notes) {
  for (const [step, delay, length, loudness] of notes) {
    const octave = Math.floor(step / SCALE.length);
    const frequency = MIDDLE_C * 2 ** (octave + SCALE[step - octave * SCALE.length] / 12);
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(loudness, start + 0.008);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

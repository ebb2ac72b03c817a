// Sounds, made on the spot with Web Audio. All notes are of one pentatonic scale, so none clash.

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
  best: () => [8, 10, 13].map((step, at) => [step, 0.08 * at, 0.25, 0.1]),
  win: () => [5, 7, 8, 10, 12, 13, 15].map((step, at) => [step, 0.09 * at, 0.7, 0.11]),
  loss: () => [3, 2, 0].map((step, at) => [step, 0.1 + 0.2 * at, 0.6, 0.09]),
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {Moment} moment @param {number} rank of the tile that was made */
export function playSound(moment, rank) {
  audio ??= new AudioContext();
  if (audio.state !== "running") {
    audio.resume();
    // Until the first tap no sound may play, and notes would pile up.
    if (navigator.userActivation?.hasBeenActive === false) return;
  }
  for (const [step, delay, length, loudness] of TUNES[moment](rank)) {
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

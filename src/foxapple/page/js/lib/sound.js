// Sounds, synthesised from a few voices, and the light vibration that goes with some.

import { settings } from "./storage.js";

/**
 * How each voice sounds. `length` is in seconds; `fall` is the share of its pitch that is left at
 * the end; `overtones` are multiples of the pitch; `shut` closes a filter as the note fades.
 * @type {Record<Voice, {wave?: OscillatorType, length: number, gain: number, fall?: number,
 *   overtones?: number[], shut?: boolean}>}
 */
const VOICES = {
  thud: { wave: "sine", length: 0.13, gain: 0.4, fall: 0.5 },
  wood: { wave: "sine", length: 0.16, gain: 0.16, overtones: [3.9] },
  bell: { wave: "sine", length: 0.9, gain: 0.09, overtones: [2.76, 5.4] },
  string: { wave: "sawtooth", length: 0.6, gain: 0.09, shut: true },
  bark: { wave: "sawtooth", length: 0.16, gain: 0.25, fall: 0.55, shut: true },
  rustle: { length: 0.09, gain: 0.3 },
};
const VIBRATION_MS = 12;

/** Return notes of one voice in a row. A pitch is in semitones above middle C.
 * @param {Voice} voice @param {number[]} pitches @param {number} [step] seconds between two
 * @returns {Sound}
 */
export function notes(voice, pitches, step = 0.1, start = 0) {
  return pitches.map((pitch, index) => ({ voice, pitch, at: start + index * step }));
}

/** The table's own sounds. A game's are in its frames. */
export const SOUNDS = {
  turn: notes("bell", [19, 24], 0.13),
  win: [...notes("wood", [12, 16, 19, 24], 0.11), ...notes("bell", [24, 28, 31], 0.03, 0.46)],
  lose: notes("string", [4, 2, 0, -5], 0.22),
};

/** Browsers allow sound only once the page has been touched. @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer | undefined} */
let noise;

/** Get ready to play. Call it from a tap or a key. */
export function wakeSound() {
  if (!settings.sound) return;
  // An ambient sound obeys an iPhone's silent switch, and leaves other apps' music playing.
  if ("audioSession" in navigator)
    Object.assign(Object(navigator.audioSession), { type: "ambient" });
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => null); // there may be no speaker
}

/** Play a sound. One that has a thud in it is also felt. @param {Sound} sound */
export function playSound(sound) {
  if (!settings.sound || !audio) return;
  for (const note of sound) playNote(audio, note);
  if (sound.some(({ voice }) => voice === "thud")) navigator.vibrate?.(VIBRATION_MS);
}

/** @param {BaseAudioContext} context @param {Sound[number]} note */
function playNote(context, { voice, pitch, at }) {
  const { wave, length, gain, fall = 1, overtones = [], shut } = VOICES[voice];
  const [start, hertz] = [context.currentTime + at, 261.63 * 2 ** (pitch / 12)];
  /** @param {AudioParam} value @param {number} from @param {number} to @param {number} seconds */
  const slide = (value, from, to, seconds) =>
    value.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + seconds);
  for (const multiple of [1, ...overtones]) {
    const source = wave ? new OscillatorNode(context, { type: wave }) : noiseSource(context);
    const filter = new BiquadFilterNode(context, { type: wave ? "lowpass" : "bandpass" });
    const volume = new GainNode(context, { gain: 0 });
    const lasts = length / Math.sqrt(multiple);
    if ("frequency" in source)
      slide(source.frequency, hertz * multiple, hertz * multiple * fall, lasts);
    const cutoff = wave ? Math.min(hertz * 8, 16_000) : hertz;
    slide(filter.frequency, cutoff, shut ? hertz : cutoff, lasts / 2);
    slide(volume.gain, 0.001, gain / multiple, 0.004).exponentialRampToValueAtTime(
      0.001,
      start + lasts,
    );
    source.connect(filter).connect(volume).connect(context.destination);
    source.start(start);
    source.stop(start + lasts);
  }
}

/** @param {BaseAudioContext} context */
function noiseSource(context) {
  if (!noise) {
    noise = new AudioBuffer({ length: 8192, sampleRate: 44_100 });
    noise.copyToChannel(
      Float32Array.from({ length: 8192 }, () => 2 * Math.random() - 1),
      0,
    );
  }
  return new AudioBufferSourceNode(context, { buffer: noise });
}

for (const type of ["click", "keyup"]) addEventListener(type, wakeSound, true);

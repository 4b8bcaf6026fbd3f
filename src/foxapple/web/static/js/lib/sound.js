// Short tones, made in the browser. Off until the player turns them on.

import { settings } from "./storage.js";

/** Each sound's notes, in hertz. @type {Record<string, number[]>} */
const TUNES = {
  tap: [392],
  step: [294],
  pick: [523, 659],
  dog: [196, 165],
  gem: [784, 988, 1319],
  forest: [220, 175, 147],
  turn: [659, 880],
  win: [523, 659, 784, 1047],
  lose: [392, 330, 262],
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {string} name */
export function playSound(name) {
  if (!settings.sound) return;
  audio ??= new AudioContext();
  void audio.resume();
  for (const [index, frequency] of (TUNES[name] ?? []).entries()) {
    const start = audio.currentTime + index * 0.09;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.16, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.25);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.25);
  }
}

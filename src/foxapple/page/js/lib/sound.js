// Short tones, made in the browser. Off until the player turns them on.

import { settings } from "./storage.js";

/** The table's own sounds. A game's are in its frames. */
export const TUNES = {
  turn: [659, 880],
  win: [523, 659, 784, 1047],
  lose: [392, 330, 262],
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {Tune} tune */
export function playSound(tune) {
  if (!settings.sound) return;
  audio ??= new AudioContext();
  void audio.resume();
  for (const [index, frequency] of tune.entries()) {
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

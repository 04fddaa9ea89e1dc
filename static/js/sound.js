// Short, quiet tones for what a move did. They are off until switched on.

import { choose, isOn } from "./settings.js";

/** @type {Record<string, number[]>} notes in hertz */
const tunes = { move: [440], board: [523, 659], result: [523, 659, 784, 1047], call: [659, 880, 659, 880], low: [988, 740, 988] };

/** @type {AudioContext | undefined} */
let audio;

/** @param {string} name a key of tunes */
export function playSound(name) {
  if (!audio) wake();
  if (!isOn("sound") || !audio) return;
  for (const [i, frequency] of (tunes[name] ?? []).entries()) {
    const start = audio.currentTime + i * 0.09;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.12, start + 0.01).exponentialRampToValueAtTime(0.001, start + 0.16);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.17);
  }
}

/** Browsers start audio only after a click or a key, which some remember from an earlier page. */
function wake() {
  if (isOn("sound")) (audio ??= new AudioContext()).resume();
}

document.getElementById("sound")?.addEventListener("click", () => {
  choose("sound", !isOn("sound"));
  wake();
  playSound("move");
});
// The scripts of single pages are bundled apart, and so ask by an event.
document.addEventListener("uttt:sound", (event) => playSound(/** @type {CustomEvent<string>} */ (event).detail));
document.addEventListener("click", wake);
document.addEventListener("keydown", wake);

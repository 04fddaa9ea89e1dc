// Short, quiet tones for what a move did. They are off until switched on.

import { setting } from "./dom.js";

/** @type {Record<string, number[]>} notes in hertz */
const tunes = { move: [440], board: [523, 659], result: [523, 659, 784, 1047] };

const sound = setting("sound", false);
const button = /** @type {HTMLElement} */ (document.getElementById("sound"));
/** @type {AudioContext | undefined} */
let audio;

/** @param {string} name a key of tunes */
export function playSound(name) {
  if (!sound.on || !audio) return;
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

/** Browsers start audio only in answer to a click or a key. */
function wake() {
  if (sound.on) (audio ??= new AudioContext()).resume();
}

button.setAttribute("aria-pressed", String(sound.on));
button.addEventListener("click", () => {
  sound.on = !sound.on;
  button.setAttribute("aria-pressed", String(sound.on));
  wake();
  playSound("move");
});
document.addEventListener("click", wake);
document.addEventListener("keydown", wake);

/** Synthesized sounds, and the button that mutes them. */
import { findAll } from "./dom.js";
import { recall, remember } from "./local_storage.js";

/** Browsers differ in which of these allow sound, and a drag ends with no click. */
const GESTURES = ["pointerup", "touchend", "click", "keydown"];
const WAKING_MS = 500;

let muted = recall("muted") === true;
/** @type {AudioContext | undefined} */
let speaker;
let wokenAt = -Infinity;

for (const button of findAll("[data-mute]")) {
  button.ariaPressed = String(muted);
  button.addEventListener("click", () => {
    muted = !muted;
    button.ariaPressed = String(muted);
    remember("muted", muted);
    wake();
  });
}
for (const gesture of GESTURES) addEventListener(gesture, wake, { capture: true });

/** iOS starts sound only during a gesture, and leaves it "interrupted" after a screen lock. */
function wake() {
  if (muted) return;
  speaker ??= new AudioContext();
  if (speaker.state === "running") return;
  wokenAt = performance.now();
  speaker.resume().catch(() => {}); // During a call it refuses. The next gesture asks again.
}

function audio() {
  // Some browsers count the click that led to this page.
  if (!speaker && navigator.userActivation?.hasBeenActive) wake();
  // A stopped context would keep every sound, and play them all at once when it starts.
  const isAwake = speaker?.state === "running" || performance.now() - wokenAt < WAKING_MS;
  return isAwake && !muted ? speaker : undefined;
}

/**
 * @param {AudioContext} context @param {AudioNode} source
 * @param {number} start @param {number} seconds @param {number} volume
 */
function fade(context, source, start, seconds, volume) {
  const gain = new GainNode(context, { gain: 0 });
  gain.gain.setValueAtTime(volume, start);
  gain.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  source.connect(gain).connect(context.destination);
}

/** Notes one after another. @param {number[]} hertz */
export function chime(hertz, { seconds = 0.3, apart = 0.1, volume = 0.12 } = {}) {
  const context = audio();
  if (!context) return;
  hertz.forEach((frequency, step) => {
    const start = context.currentTime + step * apart;
    const note = new OscillatorNode(context, { type: "triangle", frequency });
    fade(context, note, start, seconds, volume);
    note.start(start);
    note.stop(start + seconds);
  });
}

/** Noise that grows duller: a splash when bright, an explosion when deep. @param {number} hertz @param {number} seconds */
export function burst(hertz, seconds, volume = 0.4) {
  const context = audio();
  if (!context) return;
  const buffer = context.createBuffer(
    1,
    Math.ceil(context.sampleRate * seconds),
    context.sampleRate,
  );
  buffer.getChannelData(0).forEach((_, at, samples) => (samples[at] = Math.random() * 2 - 1));
  const noise = new AudioBufferSourceNode(context, { buffer });
  const filter = new BiquadFilterNode(context, { type: "lowpass" });
  filter.frequency.setValueAtTime(hertz, context.currentTime);
  filter.frequency.exponentialRampToValueAtTime(hertz / 5, context.currentTime + seconds);
  fade(context, noise.connect(filter), context.currentTime, seconds, volume);
  noise.start();
}

export const fanfare = () => chime([523, 659, 784, 1047], { seconds: 0.5, apart: 0.12 });
export const lament = () => chime([392, 330, 262], { seconds: 0.5, apart: 0.18 });

/** Stepping or playing through a record, by buttons, slider or keys. */
import { find, onClick } from "./dom.js";

const STEP_MS = 800;

export class Stepper {
  #slider = find("#step-slider", HTMLInputElement);
  #play = find("#step-play");
  #timer = 0;
  #last;
  #draw;
  step = 0;

  /** @param {number} last @param {(step: number, from: number) => void} draw */
  constructor(last, draw) {
    this.#last = last;
    this.#draw = draw;
    this.#slider.max = String(last);
    this.#slider.addEventListener("input", () => this.jumpTo(this.#slider.valueAsNumber));
    onClick("#step-back", () => this.jumpTo(this.step - 1));
    onClick("#step-on", () => this.jumpTo(this.step + 1));
    onClick("#step-play", () => (this.#timer ? this.#stop() : this.play()));
    document.addEventListener("keydown", (event) => {
      /** @type {Record<string, number>} */
      const steps = { ArrowLeft: this.step - 1, ArrowRight: this.step + 1, Home: 0, End: last };
      if (!(event.key in steps) || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.jumpTo(steps[event.key]);
    });
    this.#show(0);
  }

  /** @param {number} step */
  jumpTo(step) {
    this.#stop();
    this.#show(step);
  }

  play() {
    if (this.step === this.#last) this.#show(0);
    this.#play.ariaPressed = "true";
    this.#timer = setInterval(() => {
      this.#show(this.step + 1);
      if (this.step === this.#last) this.#stop();
    }, STEP_MS);
  }

  #stop() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#play.ariaPressed = "false";
  }

  /** @param {number} step */
  #show(step) {
    const from = this.step;
    this.step = Math.min(Math.max(step, 0), this.#last);
    this.#slider.valueAsNumber = this.step;
    this.#draw(this.step, from);
  }
}

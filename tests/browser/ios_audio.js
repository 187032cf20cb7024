/** Chromium's own audio, held to the rules of iOS. `speaker` is the page's context. */
window.AudioContext = class extends AudioContext {
  #stopped = isInGesture() ? "" : "suspended";
  /** How many sounds were handed to it: to be heard, and to wait while it is stopped. */
  heard = 0;
  waiting = 0;

  constructor() {
    super();
    window.speaker = this;
  }

  get state() {
    return this.#stopped || super.state;
  }

  get destination() {
    if (this.#stopped) this.waiting++;
    else this.heard++;
    return super.destination;
  }

  async resume() {
    if (!isInGesture()) return;
    this.#stopped = "";
    await super.resume();
  }

  lockScreen() {
    this.#stopped = "interrupted";
    this.heard = 0;
    return this.suspend();
  }
};

function isInGesture() {
  return window.event?.isTrusted && ["touchend", "click", "keydown"].includes(window.event.type);
}

/** Whose turn it is and how long it has left, counted on a monotonic clock. */
import { find, setText } from "../portal/dom.js";
import { chime } from "../portal/sound.js";
import { clockFace } from "../portal/words.js";
import { turnOf } from "./story.js";

const URGENT_SECONDS = 5;
const SYNC_AGAIN_MS = 2000;

export class TurnClock {
  #panel = find("#turn");
  #endsAt = Infinity;
  #syncAt = Infinity;
  #turnMs = 1;
  #isOwn = false;
  #shownSeconds = 0;

  /** @param {() => void} sync Asks the server to pass a turn that has run out. */
  constructor(sync) {
    setInterval(() => {
      if (this.#endsAt !== Infinity) this.#tick();
      if (performance.now() < this.#syncAt) return;
      this.#syncAt = performance.now() + SYNC_AGAIN_MS;
      sync();
    }, 100);
  }

  /** @param {MatchState} state */
  update(state) {
    this.#isOwn = state.turn !== null && state.turn === state.you;
    this.#turnMs = state.turn_seconds * 1000;
    this.#endsAt = performance.now() + (state.remaining_ms ?? Infinity);
    this.#syncAt = state.you === null ? Infinity : this.#endsAt + 30;
    this.#panel.classList.toggle("own", this.#isOwn);
    setText(find("#turn-words"), turnOf(state));
    if (state.remaining_ms !== null) return this.#tick();
    this.#panel.classList.remove("urgent");
    this.#panel.style.setProperty("--left", "0");
    setText(find("#turn-time"), state.status === "over" ? "" : clockFace(state.turn_seconds));
  }

  #tick() {
    const left = Math.max(this.#endsAt - performance.now(), 0);
    const seconds = Math.ceil(left / 1000);
    const isUrgent = seconds <= URGENT_SECONDS;
    if (isUrgent && this.#isOwn && seconds < this.#shownSeconds)
      chime([880], { seconds: 0.06, volume: 0.07 });
    this.#shownSeconds = seconds;
    this.#panel.classList.toggle("urgent", isUrgent);
    this.#panel.style.setProperty("--left", String(left / this.#turnMs));
    setText(find("#turn-time"), clockFace(seconds));
  }
}

/** Pausing and resuming. Resuming is also how a page takes the game over from another device. */

import { toast } from "../portal/messages.js";
import { gettext } from "../portal/words.js";

/** Each load of the page is a device of its own. */
export const DEVICE = crypto.getRandomValues(new Uint32Array(2)).join("_");

export class Pausing {
  /** Another page has played since this one was opened. */
  isElsewhere = false;
  /** A pause is on its way, and the board is covered already. */
  isPending = false;
  /** Whether a pause was the player's wish. Any other ends when the connection is back. */
  #wantsPause = true;
  #connection;
  #game;
  #changed;

  /**
   * @param {import("../portal/connection.js").Connection} connection
   * @param {import("./optimistic_game.js").OptimisticGame} game @param {() => void} changed
   */
  constructor(connection, game, changed) {
    this.#connection = connection;
    this.#game = game;
    this.#changed = changed;
  }

  get #isOwn() {
    return this.#game.state?.device === DEVICE;
  }

  /** Call it before the game takes the state. @param {GameState} state */
  consider(state) {
    const before = this.#game.state;
    if (state.device === DEVICE) {
      this.isElsewhere = false;
      if (!state.paused && !this.isPending) this.#wantsPause = false;
    } else if (before && (state.device !== before.device || (before.paused && !state.paused))) {
      if (!this.#game.isSettled)
        toast(gettext("Your last moves were not played: the game had gone on elsewhere."));
      this.isElsewhere = this.#wantsPause = true;
      this.#game.retract();
    } else if (!before && !state.paused && document.hidden) {
      this.isElsewhere = true;
    }
  }

  /** A page that is opened on a running game takes it over. @param {boolean} isFirstState */
  goOn(isFirstState) {
    const state = this.#game.state;
    if (state?.status !== "playing" || document.hidden || this.isElsewhere) return;
    const hasNothingToLose = !state.paused || state.remaining_ms === null;
    if (isFirstState && hasNothingToLose && (state.paused || !this.#isOwn)) this.resume();
    else if (state.paused && this.#isOwn && !this.#wantsPause) this.resume();
  }

  pause() {
    const state = this.#game.state;
    if (state?.status !== "playing" || ["daily", "race"].includes(state.mode) || !this.#isOwn)
      return;
    this.#wantsPause = this.isPending = true;
    this.#connection.outbox.add(
      { type: "pause" },
      {
        replaces: "clock",
        holds: () => this.#isOwn && this.#game.state?.status === "playing",
        settled: () => {
          this.isPending = false;
          this.#changed();
        },
      },
    );
    this.#changed();
  }

  resume() {
    const holder = this.#game.state?.device;
    this.isPending = false;
    this.#connection.outbox.add(
      { type: "resume" },
      {
        replaces: "clock",
        holds: () => this.#game.state?.device === holder && this.#game.state?.status === "playing",
      },
    );
    this.#changed();
  }
}

/** Commands that the server has not yet answered. None is dropped without a word. */

import { toast } from "./tell.js";

const RETRY_MS = 1000;

/**
 * @typedef {{type: string} & Record<string, unknown>} Command
 *
 * @typedef {object} Terms What becomes of a command that must be sent again. Ask the latest state.
 * @property {() => boolean} [isDone] It did arrive, or is no longer needed.
 * @property {() => boolean} [holds] It still means what the player meant.
 * @property {string} [otherwise] What the player is told if it does not.
 * @property {(succeeded: boolean) => void} [settled]
 * @property {string} [replaces] Of commands with the same word here, only the latest counts.
 */

export class Outbox {
  /** @type {Map<number, Terms & {command: Command, isRepeat?: boolean}>} */
  #waiting = new Map();
  #count = 0;
  #retry = 0;
  #send;
  #changed;

  /** @param {(command: Command) => void} send @param {() => void} changed */
  constructor(send, changed) {
    this.#send = send;
    this.#changed = changed;
  }

  get size() {
    return this.#waiting.size;
  }

  /** @param {Command} command @param {Terms} terms */
  add(command, terms) {
    for (const [ack, { replaces }] of this.#waiting)
      if (replaces && replaces === terms.replaces) this.#waiting.delete(ack);
    const ack = ++this.#count;
    this.#waiting.set(ack, { ...terms, command: { ...command, ack } });
    this.#send({ ...command, ack });
    this.#changed();
  }

  sendAgain() {
    for (const [ack, entry] of this.#waiting) {
      if (entry.isDone?.()) this.#settle(ack, true);
      else if (entry.holds?.() ?? true) {
        entry.isRepeat = true;
        this.#send(entry.command);
      } else {
        if (entry.otherwise) toast(entry.otherwise);
        this.#settle(ack, false);
      }
    }
  }

  /** @param {{type: string, ack?: number, code?: string}} frame @returns {boolean} Whether that is the end of it. */
  takes({ type, ack, code }) {
    if (ack === undefined) return false;
    const entry = this.#waiting.get(ack);
    if (!entry) return true;
    if (code === "try_again") {
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.sendAgain(), RETRY_MS);
      return true;
    }
    const succeeded = type === "ack" || Boolean(entry.isRepeat && entry.isDone?.());
    this.#settle(ack, succeeded);
    return succeeded;
  }

  /** @param {number} ack @param {boolean} succeeded */
  #settle(ack, succeeded) {
    const entry = this.#waiting.get(ack);
    this.#waiting.delete(ack);
    entry?.settled?.(succeeded);
    this.#changed();
  }
}

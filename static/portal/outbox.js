/** Commands that the server has not yet answered. None is dropped without a word. */

const RETRY_MS = 1000;

/**
 * @typedef {{type: string} & Record<string, unknown>} Command
 *
 * @typedef {object} ResendRules What becomes of a command that must be sent again. Ask the latest state.
 * @property {() => boolean} [isDone] It did arrive, or is no longer needed.
 * @property {() => boolean} [holds] It still means what the player meant.
 * @property {string} [otherwise] What the player is told if it does not.
 * @property {(succeeded: boolean) => void} [settled]
 * @property {string} [replaces] Of commands with the same word here, only the latest counts.
 */

export class Outbox {
  /** @type {Map<number, ResendRules & {command: Command, isRepeat?: boolean}>} */
  #waiting = new Map();
  #count = 0;
  #retry = 0;
  #send;
  #changed;
  #tell;

  /** @param {(command: Command) => void} send @param {() => void} changed @param {(words: string) => void} tell */
  constructor(send, changed, tell) {
    this.#send = send;
    this.#tell = tell;
    this.#changed = changed;
  }

  get size() {
    return this.#waiting.size;
  }

  /** Oldest first. @param {string} type */
  waiting(type) {
    const commands = [...this.#waiting.values()].map(({ command }) => command);
    return commands.filter((command) => command.type === type);
  }

  /** Their answers, if any come, are ignored. @param {string} type */
  drop(type) {
    for (const { ack } of this.waiting(type)) this.#waiting.delete(Number(ack));
    this.#changed();
  }

  /** @param {Command} command @param {ResendRules} rules */
  add(command, rules = {}) {
    for (const [ack, { replaces }] of this.#waiting)
      if (replaces && replaces === rules.replaces) this.#waiting.delete(ack);
    const ack = ++this.#count;
    this.#waiting.set(ack, { ...rules, command: { ...command, ack } });
    this.#send({ ...command, ack });
    this.#changed();
  }

  sendAgain() {
    this.#cancelRetry();
    for (const [ack, entry] of this.#waiting) {
      if (entry.isDone?.()) this.#settle(ack, true);
      else if (entry.holds?.() ?? true) {
        entry.isRepeat = true;
        this.#send(entry.command);
      } else {
        if (entry.otherwise) this.#tell(entry.otherwise);
        this.#settle(ack, false);
      }
    }
  }

  /** @param {{type: string, ack?: number, code?: string}} frame @returns {boolean} Whether that is the end of it. */
  takes({ type, ack, code }) {
    // A frame that came too fast was not read, so its refusal names no command.
    if (ack === undefined && code === "rate_limited") this.#planRetry();
    if (ack === undefined) return false;
    const entry = this.#waiting.get(ack);
    if (!entry) return true;
    const succeeded = type === "ack" || Boolean(entry.isRepeat && entry.isDone?.());
    // Answers come in order, so this one may have been refused for want of an earlier one.
    const cameEarly = this.waiting(entry.command.type)[0] !== entry.command;
    if (code === "try_again") this.#cancelRetry();
    if (code === "try_again" || (cameEarly && !succeeded)) {
      this.#planRetry();
      return true;
    }
    this.#settle(ack, succeeded);
    return succeeded;
  }

  #planRetry() {
    this.#retry ||= setTimeout(() => this.sendAgain(), RETRY_MS);
  }

  #cancelRetry() {
    clearTimeout(this.#retry);
    this.#retry = 0;
  }

  /** @param {number} ack @param {boolean} succeeded */
  #settle(ack, succeeded) {
    const entry = this.#waiting.get(ack);
    this.#waiting.delete(ack);
    entry?.settled?.(succeeded);
    this.#changed();
  }
}

/** The game as the player sees it: the server's last state, and the moves still on their way. */
import { parse, moveOf, shifted } from "./board.js";

export class Forecast {
  /** @type {GameState | undefined} */
  state;
  /** @type {{type: "shift", move: string, n: number}[]} */
  #pending = [];
  /** @type {string[]} */
  #undoable = [];
  #send;

  /** @param {(command: {type: "shift", move: string, n: number}) => void} send */
  constructor(send) {
    this.#send = send;
  }

  get board() {
    return this.#pending.reduce((board, { move }) => shifted(board, move), this.state?.board ?? []);
  }

  get moves() {
    return (this.state?.moves ?? 0) + this.#pending.length;
  }

  get isSettled() {
    return this.#pending.length === 0;
  }

  /** The move that Undo would take back. */
  get lastMove() {
    return this.#undoable.at(-1);
  }

  get movesLeft() {
    const left = this.state?.moves_left ?? null;
    return left === null || this.#isFrozen ? left : Math.max(left - this.#pending.length, 0);
  }

  get canMove() {
    return this.state?.status === "playing" && (this.movesLeft !== 0 || this.#isFrozen);
  }

  get #isFrozen() {
    return this.state?.effects.some(({ kind }) => kind === "freeze_moves") ?? false;
  }

  /** @param {GameState} state @returns {boolean} False if it is older than the one held. */
  accept(state) {
    if (this.state && state.version < this.state.version) return false;
    this.state = state;
    this.#pending =
      state.status === "playing" ? this.#pending.filter(({ n }) => n > state.moves) : [];
    return true;
  }

  /** @param {string[]} moves @returns {string[]} Those of them that the counter allowed. */
  play(moves) {
    const played = [];
    for (const move of moves) {
      if (!this.canMove) break;
      this.#undoable.push(move);
      this.#shift(move);
      played.push(move);
    }
    return played;
  }

  /** @returns {string[]} The opposite of the last move, which it has played. */
  undo() {
    const last = this.#undoable.pop();
    if (!last) return [];
    const { lane, direction } = parse(last);
    const opposite = moveOf(lane, -direction);
    this.#shift(opposite);
    return [opposite];
  }

  /** Moves are numbered, so one that did arrive counts once. */
  resend() {
    this.#pending.forEach(this.#send);
  }

  /** The server has refused a move, so those that followed it are void too. */
  retract() {
    this.#pending = [];
    this.#undoable = [];
  }

  /** @param {string} move */
  #shift(move) {
    const command = { type: /** @type {const} */ ("shift"), move, n: this.moves + 1 };
    this.#pending.push(command);
    this.#send(command);
  }
}

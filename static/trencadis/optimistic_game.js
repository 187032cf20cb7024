/** The game as the player sees it: the server's last state, and the moves still on their way. */
import { parse, moveOf, shifted } from "./board.js";

export class OptimisticGame {
  /** @type {GameState | undefined} */
  state;
  /** @type {string[]} */
  #undoable = [];
  #outbox;
  #refused;

  /** @param {import("../portal/outbox.js").Outbox} outbox @param {() => void} refused */
  constructor(outbox, refused) {
    this.#outbox = outbox;
    this.#refused = refused;
  }

  get #pending() {
    const waiting = this.#outbox.waiting("shift").filter(({ n }) => !this.#isPast(Number(n)));
    return waiting.map(({ move }) => String(move));
  }

  get board() {
    return this.#pending.reduce((board, move) => shifted(board, move), this.state?.board ?? []);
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

  /** Take back the moves that are on their way. */
  retract() {
    this.#outbox.drop("shift");
    this.#undoable = [];
  }

  /** Whether the server has played that move, or never will. @param {number} n */
  #isPast(n) {
    return this.state?.status !== "playing" || n <= this.state.moves;
  }

  /** Moves are numbered, so one that is sent again counts once. @param {string} move */
  #shift(move) {
    const n = this.moves + 1;
    const settled = (/** @type {boolean} */ succeeded) => {
      if (succeeded) return;
      this.retract();
      this.#refused();
    };
    this.#outbox.add({ type: "shift", move, n }, { isDone: () => this.#isPast(n), settled });
  }
}

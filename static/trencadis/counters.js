/** The clock, the moves, the exchanges and the power-ups' countdowns. */
import { find, html, setText } from "../portal/dom.js";
import { announce } from "../portal/messages.js";
import { chime } from "../portal/sound.js";
import { clockFace, gettext, ngettext, signed } from "../portal/words.js";
import { TILE_NAMES } from "./board.js";

const URGENT_SECONDS = 10;
const URGENT_MOVES = 3;
/** Other effects are news of something that has happened, which goes away by itself. */
const COUNTED_DOWN = ["incognitus", "freeze_time", "freeze_moves"];

export class Counters {
  /** @type {GameState | undefined} */
  #state;
  #heardAt = 0;
  #isStopped = false;
  /** @type {Map<string, {item: HTMLElement, countdown: HTMLElement, endsAt: number}>} */
  #effects = new Map();

  constructor() {
    setInterval(() => this.#tick(), 100);
  }

  /** @param {GameState} state */
  update(state) {
    const isFirst = !this.#state;
    this.#state = state;
    this.#heardAt = performance.now();
    setText(find("#par"), String(state.par ?? "–"));
    setText(
      find("#time-label"),
      state.remaining_ms === null ? gettext("Time") : gettext("Time left"),
    );
    const exchanges = state.exchanges_left ?? 0;
    find("#exchanges").hidden = state.moves_left === null || state.remaining_ms === null;
    setText(
      find("#exchanges-left"),
      ngettext("%(count)s exchange left", "%(count)s exchanges left", exchanges),
    );
    for (const counter of ["time", "moves"]) {
      find(`#${counter}`).classList.toggle(
        "frozen",
        state.effects.some(({ kind }) => kind === `freeze_${counter}`),
      );
    }

    const isSpent = (/** @type {Effect} */ { kind, count }) =>
      kind === "extra_exchanges" && exchanges < (count ?? 0);
    const now = new Map(
      state.effects.filter((effect) => !isSpent(effect)).map((effect) => [wordsOf(effect), effect]),
    );
    for (const [words, { item }] of this.#effects) {
      if (now.has(words)) continue;
      item.remove();
      this.#effects.delete(words);
    }
    for (const [words, { kind, remaining_ms: left }] of now) {
      const shown = this.#effects.get(words) ?? this.#introduce(words, kind, isFirst);
      this.#effects.set(words, { ...shown, endsAt: left ?? Infinity });
    }
    this.#tick();
  }

  /** While the server cannot be heard, the page does not know the time. @param {boolean} isStopped */
  set stopped(isStopped) {
    this.#isStopped = isStopped;
    find("#time").classList.toggle("stopped", isStopped);
  }

  /** @param {number} moves @param {number | null} left */
  count(moves, left) {
    setText(find("#moves-label"), left === null ? gettext("Moves") : gettext("Moves left"));
    setText(find("#moves"), String(left ?? moves));
    find("#moves").classList.toggle("urgent", left !== null && left <= URGENT_MOVES);
  }

  /** @param {string} words @param {string} kind @param {boolean} quietly */
  #introduce(words, kind, quietly) {
    const countdown = html("b");
    countdown.hidden = !COUNTED_DOWN.includes(kind);
    const item = html("li", { "data-kind": kind }, html("span", {}, words), countdown);
    find("#effects").prepend(item);
    announce(words);
    if (!quietly) chime(kind === "block_penalty" ? [330, 247] : [784, 988, 1175], { apart: 0.07 });
    return { item, countdown };
  }

  #tick() {
    const state = this.#state;
    if (!state || this.#isStopped) return;
    const isRunning = state.status === "playing" && !state.paused;
    const passed = isRunning ? performance.now() - this.#heardAt : 0;
    const frozen = state.effects.find(({ kind }) => kind === "freeze_time")?.remaining_ms ?? 0;
    const seconds =
      state.remaining_ms === null
        ? Math.floor((state.elapsed_ms + passed) / 1000)
        : Math.ceil(Math.max(state.remaining_ms - Math.max(passed - frozen, 0), 0) / 1000);
    setText(find("#time"), clockFace(seconds));
    find("#time").classList.toggle(
      "urgent",
      state.remaining_ms !== null && seconds <= URGENT_SECONDS,
    );
    for (const { item, countdown, endsAt } of this.#effects.values()) {
      item.hidden = endsAt <= passed;
      if (endsAt !== Infinity) setText(countdown, `${Math.ceil((endsAt - passed) / 1000)} s`);
    }
  }
}

/** @param {Effect} effect */
function wordsOf({ kind, colours, count, moves = 0, seconds = 0, penalty }) {
  const amounts = [
    moves &&
      ngettext("%(amount)s move", "%(amount)s moves", Math.abs(moves), { amount: signed(moves) }),
    seconds && `${signed(seconds)} s`,
  ];
  const award = { award: amounts.filter(Boolean).join(", ") };
  /** @type {Record<string, string>} */
  const words = {
    freeze_time: gettext("Freeze! Your counters stand still"),
    freeze_moves: gettext("Freeze! Your counters stand still"),
    incognitus: gettext("Incognitus! Some tiles are hidden"),
    colour_swap: gettext("Colour swap: %(one)s and %(other)s", {
      one: TILE_NAMES[colours?.[0] ?? ""],
      other: TILE_NAMES[colours?.[1] ?? ""],
    }),
    block_bonus: gettext("Block formed: %(award)s", award),
    block_penalty: gettext("Block broken: %(award)s", award),
    blocks: penalty
      ? gettext("Blocks pay, and breaking one costs")
      : gettext("Each new block pays a bonus"),
    wildcards: ngettext("%(count)s wildcard", "%(count)s wildcards", count ?? 0),
    extra_exchanges: ngettext("%(count)s extra exchange", "%(count)s extra exchanges", count ?? 0),
  };
  return words[kind];
}

/** Named cells over a drawn board, for the keyboard and for screen readers. */
import { html } from "./dom.js";

/** @typedef {{row: number, column: number}} Spot */

/** @type {Record<string, Spot>} */
export const ARROWS = {
  ArrowUp: { row: -1, column: 0 },
  ArrowDown: { row: 1, column: 0 },
  ArrowLeft: { row: 0, column: -1 },
  ArrowRight: { row: 0, column: 1 },
};

export class CellGrid {
  /** @type {HTMLElement[][]} */
  #cells;
  #size;
  #usable;
  #interactive = false;

  /** @param {number} size @param {Spot} cursor @param {(spot: Spot) => boolean} usable */
  constructor(size, cursor, usable = () => true) {
    this.#size = size;
    this.#usable = usable;
    this.cursor = cursor;
    /** @type {(spot: Spot) => void} */
    this.onCursor = () => {};
    const indexes = [...Array(size).keys()];
    this.#cells = indexes.map((row) =>
      indexes.map((column) => html("div", { role: "gridcell", "data-at": `${row},${column}` })),
    );
    const rows = this.#cells.map((cells) => html("div", { role: "row" }, ...cells));
    this.element = html("div", { role: "grid", class: "cell-grid" }, ...rows);
    this.element.addEventListener("keydown", (event) => this.#step(event));
  }

  /** @param {boolean} interactive */
  set interactive(interactive) {
    if (interactive === this.#interactive) return;
    this.#interactive = interactive;
    if (interactive) this.#current.tabIndex = 0;
    else this.#current.removeAttribute("tabindex");
  }

  /** @param {(spot: Spot) => string} nameOf */
  label(nameOf) {
    this.#cells.forEach((cells, row) =>
      cells.forEach((cell, column) => {
        const name = nameOf({ row, column });
        if (cell.ariaLabel !== name) cell.ariaLabel = name;
      }),
    );
  }

  /** The cell under a pointer, or the one that a screen reader has clicked. @param {MouseEvent} event */
  spotOf(event) {
    const at = event.target instanceof HTMLElement ? event.target.dataset.at : undefined;
    if (!at) return undefined;
    const [row, column] = at.split(",").map(Number);
    return this.#usable({ row, column }) ? { row, column } : undefined;
  }

  /** @param {Spot} spot */
  moveTo(spot) {
    const previous = this.#current;
    const hadFocus = this.element.contains(document.activeElement);
    this.cursor = spot;
    if (!this.#interactive) return;
    this.#current.tabIndex = 0;
    if (hadFocus) this.focus();
    if (previous !== this.#current) previous.removeAttribute("tabindex");
  }

  focus() {
    this.#current.focus({ preventScroll: true });
  }

  get #current() {
    return this.#cells[this.cursor.row][this.cursor.column];
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const step = ARROWS[event.key];
    if (!step || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const spot = { row: this.cursor.row + step.row, column: this.cursor.column + step.column };
    const inside = [spot.row, spot.column].every((index) => index >= 0 && index < this.#size);
    if (inside && this.#usable(spot)) {
      this.moveTo(spot);
      this.onCursor(spot);
    }
  }
}

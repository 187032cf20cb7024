/** Pointers and keys on the placing grid, told as what they do to ships. */
import { preventFlings } from "../portal/dom.js";

/**
 * @typedef {object} Actions
 * @property {(cell: Cell | undefined) => void} aim
 * @property {(cell: Cell) => boolean} lift Pick up the ship there, if there is one.
 * @property {(cell: Cell) => void} choose A click or a tap, or Enter on open water.
 * @property {(keeps: boolean) => void} drop
 * @property {() => boolean} isHolding
 */

/** @param {import("../portal/cell_grid.js").CellGrid} grid @param {number} size @param {Actions} actions */
export function watchPlacingInput(grid, size, actions) {
  const { element } = grid;
  /** @type {{from: Cell, hasLifted: boolean} | undefined} */
  let press;
  let wasDrag = false;
  preventFlings(element, () => press?.hasLifted);

  /** A finger's events all go to the cell that it first touched. @param {PointerEvent} event */
  function cellUnder({ clientX, clientY }) {
    const { left, top, width } = element.getBoundingClientRect();
    const index = (/** @type {number} */ offset) =>
      Math.max(Math.min(Math.floor((offset * size) / width), size - 1), 0);
    return { row: index(clientY - top), column: index(clientX - left) };
  }

  element.addEventListener("pointerdown", (event) => {
    wasDrag = false;
    if (event.button === 0 && event.isPrimary) press = { from: cellUnder(event), hasLifted: false };
  });
  addEventListener("pointermove", (event) => {
    const cell = cellUnder(event);
    if (
      press &&
      !press.hasLifted &&
      (cell.row !== press.from.row || cell.column !== press.from.column)
    )
      wasDrag = press.hasLifted = actions.lift(press.from);
    const isOver = event.target instanceof Node && element.contains(event.target);
    if (press?.hasLifted || (isOver && event.pointerType === "mouse")) actions.aim(cell);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => {
      if (press?.hasLifted) actions.drop(type === "pointerup");
      press = undefined;
    });
  }
  element.addEventListener("pointerleave", () => actions.isHolding() || actions.aim(undefined));
  element.addEventListener("click", (event) => {
    const cell = grid.spotOf(event);
    if (!cell || wasDrag) return;
    grid.moveTo(cell);
    actions.aim(cell);
    if (actions.isHolding()) actions.drop(true);
    else actions.choose(cell);
  });

  grid.onCursor = (cell) => actions.aim(cell);
  element.addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && target.matches(":focus-visible")) actions.aim(grid.cursor);
  });
  element.addEventListener("keydown", (event) => {
    if (event.key === "Escape") return actions.drop(false);
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (event.repeat) return;
    if (actions.isHolding()) actions.drop(true);
    else if (!actions.lift(grid.cursor)) actions.choose(grid.cursor);
  });
}

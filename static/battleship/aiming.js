/** Choosing a cell: a mouse points and clicks, keys move and press Enter, and a finger taps, twice where cells are small. */
import { SIZE, nameOf } from "./fleet.js";

/** On a phone, a board up to this size has cells as wide as a fingertip. */
const ROOMY_SIZE = 7;

/**
 * @param {{element: HTMLElement, cursor: Cell, onCursor: (cell: Cell) => void, moveTo(cell: Cell): void, spotOf(event: MouseEvent): Cell | undefined}} grid
 * @param {{aim(cell: Cell | undefined): void, choose(cell: Cell): void, hesitate?(): void}} listener
 */
export function watchAim(grid, listener, { inOneTap = SIZE <= ROOMY_SIZE } = {}) {
  const { element } = grid;
  let byFinger = false;
  /** The cell of a first tap. */
  let tapped = "";

  element.addEventListener("pointerdown", (event) => (byFinger = event.pointerType !== "mouse"));
  element.addEventListener(
    "pointermove",
    (event) => event.pointerType === "mouse" && listener.aim(grid.spotOf(event)),
  );
  element.addEventListener(
    "pointerleave",
    (event) => event.pointerType === "mouse" && listener.aim(undefined),
  );
  element.addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && target.matches(":focus-visible")) listener.aim(grid.cursor);
  });
  grid.onCursor = (cell) => listener.aim(cell);

  element.addEventListener("click", (event) => {
    const cell = grid.spotOf(event);
    if (!cell) return;
    grid.moveTo(cell);
    listener.aim(cell);
    const isFirstTap = byFinger && !inOneTap && tapped !== nameOf(cell);
    if (isFirstTap && tapped) listener.hesitate?.();
    tapped = isFirstTap ? nameOf(cell) : "";
    if (!isFirstTap) listener.choose(cell);
  });
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!event.repeat) listener.choose(grid.cursor);
  });
}

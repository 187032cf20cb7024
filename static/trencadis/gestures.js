/** Moving a lane by dragging, by Shift and an arrow key, or by the arrow buttons. */
import { ARROWS } from "../portal/cell_grid.js";
import { findAll, preventFlings } from "../portal/dom.js";
import { SIDE, extentOf, moveOf } from "./board.js";

/** In tiles: how far a pointer goes before it has chosen a lane, and before a first move counts. */
const CHOOSES_LANE = 0.12;
const FIRST_MOVE = 0.3;

/**
 * @typedef {{row: number, column: number}} Spot
 * @typedef {object} Actions
 * @property {() => boolean} mayMove
 * @property {(lane: Lane, offset: number) => void} hold
 * @property {(lane: Lane, moves: string[], offset: number) => void} release `offset` is what the moves leave over.
 */

/**
 * @param {{element: HTMLElement, cursor: Spot, moveTo(spot: Spot): void, spotOf(event: MouseEvent): Spot | undefined}} grid
 * @param {Actions} actions
 */
export function watchGestures(grid, actions) {
  const { element } = grid;
  /** @type {{pointer: number, from: Spot, x: number, y: number, lane?: Lane, offset: number} | undefined} */
  let drag;
  preventFlings(element, () => drag);

  element.addEventListener("pointerdown", (event) => {
    const from = grid.spotOf(event);
    if (drag || !from || event.button !== 0 || !actions.mayMove()) return;
    grid.moveTo(from);
    element.setPointerCapture(event.pointerId);
    drag = { pointer: event.pointerId, from, x: event.clientX, y: event.clientY, offset: 0 };
  });

  element.addEventListener("pointermove", (event) => {
    if (drag?.pointer !== event.pointerId) return;
    const tile = element.clientWidth / SIDE;
    const [right, down] = [(event.clientX - drag.x) / tile, (event.clientY - drag.y) / tile];
    if (!drag.lane && Math.hypot(right, down) < CHOOSES_LANE) return;
    // A thumb often sets off askew, so the lane can change until the drag is worth a move.
    if (!drag.lane || Math.abs(drag.offset) < FIRST_MOVE)
      drag.lane = laneThrough(drag.from, Math.abs(right) >= Math.abs(down));
    drag.offset = drag.lane.axis === "R" ? right : down;
    actions.hold(drag.lane, drag.offset);
  });

  /** @param {PointerEvent} event */
  const end = (event) => {
    if (drag?.pointer !== event.pointerId) return;
    const { lane, offset } = drag;
    drag = undefined;
    if (!lane) return;
    const counts =
      event.type === "pointerup" && Math.abs(offset) >= FIRST_MOVE && actions.mayMove();
    const steps = counts ? Math.sign(offset) * Math.max(Math.round(Math.abs(offset)), 1) : 0;
    actions.release(lane, fewestMoves(lane, steps), offset - steps);
  };
  for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"]))
    element.addEventListener(type, end);

  /** @param {string} key */
  const push = (key) => {
    const step = ARROWS[key];
    if (drag || !actions.mayMove()) return;
    const lane = laneThrough(grid.cursor, step.row === 0);
    const direction = step.row + step.column;
    actions.release(lane, [moveOf(lane, direction)], -direction);
  };
  element.addEventListener("keydown", (event) => {
    if (!event.shiftKey || !(event.key in ARROWS)) return;
    event.preventDefault();
    push(event.key);
  });
  for (const button of findAll("[data-push]"))
    button.addEventListener("click", () => push(button.dataset.push ?? ""));
}

/** @param {Spot} spot @param {boolean} isRow @returns {Lane} */
function laneThrough({ row, column }, isRow) {
  return isRow ? { axis: "R", index: row } : { axis: "C", index: column };
}

/** Two places along a lane of three is one place back, and costs one move. @param {Lane} lane @param {number} steps */
function fewestMoves(lane, steps) {
  const { length } = extentOf(lane);
  const forward = ((steps % length) + length) % length;
  return forward <= length / 2
    ? Array(forward).fill(moveOf(lane, 1))
    : Array(length - forward).fill(moveOf(lane, -1));
}

/** Offering a lesson to a player who has stopped getting anywhere. */
import { findAll } from "../portal/dom.js";
import { gathered } from "./board.js";

const FRUITLESS_MOVES = 20;
const STARING_MS = 45_000;

let best = { tiles: 0, at: 0 };
let lastMoves = -1;
let staring = 0;

/** @param {boolean} isOffered */
function offer(isOffered) {
  for (const button of findAll("#stuck")) button.hidden = !isOffered;
}

/** @param {string[]} board @param {number} moves */
export function watchProgress(board, moves) {
  if (moves === lastMoves) return;
  lastMoves = moves;
  clearTimeout(staring);
  staring = setTimeout(() => offer(true), STARING_MS);
  const tiles = gathered(board);
  if (tiles > best.tiles) best = { tiles, at: moves };
  offer(moves - best.at >= FRUITLESS_MOVES);
}

/** The board's geometry, so that tiles can move without waiting. The server decides. */
import { gettext } from "../portal/words.js";

export const SIDE = 9;
export const BLOCKS = [
  [0, 3],
  [3, 0],
  [3, 3],
  [3, 6],
  [6, 3],
];

/** @type {Record<string, string>} */
export const TILE_NAMES = {
  Y: gettext("yellow"),
  G: gettext("green"),
  L: gettext("lilac"),
  B: gettext("blue"),
  R: gettext("red"),
  "*": gettext("wildcard"),
  "?": gettext("hidden"),
  ".": gettext("stone"),
};

/** @param {number} index */
const isMiddle = (index) => index >= 3 && index < 6;

/** @param {{row: number, column: number}} spot */
export const isOnCross = ({ row, column }) => isMiddle(row) || isMiddle(column);

/** Where a lane starts and how many tiles it holds. @param {Lane} lane */
export const extentOf = ({ index }) =>
  isMiddle(index) ? { first: 0, length: 9 } : { first: 3, length: 3 };

/** @param {Lane} lane @param {number} direction */
export const moveOf = ({ axis, index }, direction) =>
  `${axis}${index + 1}${direction > 0 ? "+" : "-"}`;

/** @param {string} move @returns {{lane: Lane, direction: number}} */
export function parse(move) {
  return {
    lane: { axis: move[0] === "R" ? "R" : "C", index: Number(move[1]) - 1 },
    direction: move[2] === "+" ? 1 : -1,
  };
}

/** @param {Lane} lane @returns {[number, number][]} Rows and columns, in the direction of `+`. */
export function spotsOf(lane) {
  const { first, length } = extentOf(lane);
  return Array.from({ length }, (_, step) =>
    lane.axis === "R" ? [lane.index, first + step] : [first + step, lane.index],
  );
}

/** @param {string[]} board @param {string} move */
export function shifted(board, move) {
  const { lane, direction } = parse(move);
  const spots = spotsOf(lane);
  const after = board.map((line) => [...line]);
  spots.forEach(([row, column], step) => {
    const [fromRow, fromColumn] = spots[(step - direction + spots.length) % spots.length];
    after[row][column] = board[fromRow][fromColumn];
  });
  return after.map((line) => line.join(""));
}

/** The signs in each block. @param {string[]} board */
const blocksOf = (board) =>
  BLOCKS.map(([row, column]) =>
    board.slice(row, row + 3).flatMap((line) => [...line.slice(column, column + 3)]),
  );

/** How many tiles have the commonest colour of their block. @param {string[]} board */
export function gathered(board) {
  const commonest = blocksOf(board).map((signs) =>
    Math.max(...signs.map((sign) => signs.filter((each) => each === sign).length)),
  );
  return commonest.reduce((sum, count) => sum + count);
}

/** Each block's colour if it is visibly formed. @param {string[]} board */
export function formedColours(board) {
  return blocksOf(board).map((block) => {
    const signs = new Set(block);
    signs.delete("*");
    return signs.size === 1 && !signs.has("?") ? [...signs][0] : undefined;
  });
}

/** @param {string} move */
export function describe(move) {
  const line = { number: move[1] };
  if (move[0] === "R")
    return move[2] === "+"
      ? gettext("Row %(number)s right", line)
      : gettext("Row %(number)s left", line);
  return move[2] === "+"
    ? gettext("Column %(number)s down", line)
    : gettext("Column %(number)s up", line);
}

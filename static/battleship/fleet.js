/** Cells and ships, as far as the page needs them to draw and to preview. The server decides. */
import { findAll } from "../portal/dom.js";
import { gettext } from "../portal/words.js";

/** A page shows one kind of board, which it names. Still pictures are of the standard one. */
const board = findAll("[data-sea-size]")[0]?.dataset;

export const SIZE = Number(board?.seaSize ?? 10);
export const COLUMNS = "ABCDEFGHIJ".slice(0, SIZE);
export const EMPTY_SEA = Array(SIZE).fill(".".repeat(SIZE));

/** @type {Record<ShipKind, number>} */
export const LENGTHS = { carrier: 5, battleship: 4, cruiser: 3, submarine: 3, destroyer: 2 };
export const KINDS = /** @type {ShipKind[]} */ (
  board?.seaShips?.split(" ") ?? Object.keys(LENGTHS)
);

/** @type {Record<ShipKind, string>} */
export const SHIP_NAMES = {
  carrier: gettext("Carrier"),
  battleship: gettext("Battleship"),
  cruiser: gettext("Cruiser"),
  submarine: gettext("Submarine"),
  destroyer: gettext("Destroyer"),
};

/** @param {Cell} cell */
export const nameOf = ({ row, column }) => `${COLUMNS[column]}${row + 1}`;

/** @param {string} name @returns {Cell} */
export const cellOf = (name) => ({
  row: Number(name.slice(1)) - 1,
  column: COLUMNS.indexOf(name[0]),
});

/** @param {Ship} ship @returns {string[]} */
export function cellsOf({ ship, at, vertical }) {
  const { row, column } = cellOf(at);
  return Array.from({ length: LENGTHS[ship] }, (_, step) =>
    nameOf(vertical ? { row: row + step, column } : { row, column: column + step }),
  );
}

/** The ship that starts at `cell`, pushed back onto the grid. @param {ShipKind} ship @param {Cell} cell @param {boolean} vertical @returns {Ship} */
export function shipFrom(ship, { row, column }, vertical) {
  /** @param {number} index @param {boolean} isAlong */
  const within = (index, isAlong) =>
    Math.max(Math.min(index, SIZE - (isAlong ? LENGTHS[ship] : 1)), 0);
  const first = { row: within(row, vertical), column: within(column, !vertical) };
  return { ship, at: nameOf(first), vertical };
}

/** @param {Ship} ship @param {Ship[]} others */
export function fits(ship, others) {
  const taken = others.flatMap(cellsOf);
  return !cellsOf(ship).some((cell) => taken.includes(cell));
}

/** The ship lying the other way, about `pivot`, or as near to that as there is room. @param {Ship} ship @param {Cell} pivot @param {Ship[]} others */
export function turned(ship, pivot, others) {
  const [step, vertical] = [cellsOf(ship).indexOf(nameOf(pivot)), !ship.vertical];
  const [row, column] = [pivot.row - (vertical ? step : 0), pivot.column - (vertical ? 0 : step)];
  /** @param {Ship} berth */
  const distance = ({ at }) => Math.hypot(cellOf(at).row - row, cellOf(at).column - column);
  const berths = Array.from({ length: SIZE * SIZE }, (_, index) =>
    shipFrom(ship.ship, { row: Math.floor(index / SIZE), column: index % SIZE }, vertical),
  );
  const free = berths.filter((berth) => fits(berth, others));
  return free.sort((one, other) => distance(one) - distance(other))[0] ?? ship;
}

/** The fleet completed at random, each way of doing so being equally likely. @param {Ship[]} placed */
export function completed(placed) {
  /** @param {number} below */
  const draw = (below) => crypto.getRandomValues(new Uint32Array(1))[0] % below;
  for (;;) {
    const fleet = [...placed];
    for (const ship of KINDS.slice(placed.length)) {
      const [along, across] = [draw(SIZE - LENGTHS[ship] + 1), draw(SIZE)];
      const vertical = draw(2) === 1;
      fleet.push(
        shipFrom(
          ship,
          vertical ? { row: along, column: across } : { row: across, column: along },
          vertical,
        ),
      );
    }
    if (fleet.every((ship, index) => fits(ship, fleet.slice(0, index)))) return fleet;
  }
}

/** A known fleet after some shots, in the socket's own form. @param {Ship[]} fleet @param {string[]} targets */
export function afterShots(fleet, targets) {
  const ships = fleet.map((ship) => ({
    ...ship,
    sunk: cellsOf(ship).every((cell) => targets.includes(cell)),
  }));
  const sea = EMPTY_SEA.map((line) => [...line]);
  for (const target of targets) {
    const { row, column } = cellOf(target);
    const struck = ships.find((ship) => cellsOf(ship).includes(target));
    sea[row][column] = struck ? (struck.sunk ? "#" : "x") : "o";
  }
  return { ships, sea: sea.map((line) => line.join("")) };
}

"""Where each ship afloat could lie if it were alone, as arrays."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from battleship.rules.board import Board, Kind
from battleship.rules.chart import Chart
from battleship.rules.fleet import LENGTHS, berths
from battleship.rules.grid import CELLS, Cell

Flags = NDArray[np.bool_]
Integers = NDArray[np.intp]
Floats = NDArray[np.float64]


@dataclass(frozen=True, slots=True, eq=False)
class Berths:
    """The places that a chart leaves open to one ship, a row each."""

    kind: Kind
    numbers: Integers
    """Each one's index in `berths(kind)`."""
    cells: Flags
    """The grid in reading order, true where the ship would lie."""
    hits: Integers
    """The hits that each one lies on: a bit for each of the chart's hits, in reading order."""

    @property
    def length(self) -> int:
        return LENGTHS[self.kind]

    def clear_of(self, other: "Berths") -> Flags:
        """For each of the other ship's berths, a row that says which of these do not cross it."""
        return _clear(other.kind, self.kind)[other.numbers].take(self.numbers, axis=1)


def open_berths(chart: Chart) -> list[Berths]:
    """The berths of every ship afloat, largest ship first."""
    fired_at = ~flags(chart.untried)  # Beyond a small board it is all water.
    hits = flags(chart.hits)
    bits = 1 << np.arange(len(chart.hits))
    ships = []
    for kind in chart.afloat:
        cells = _cells(kind)
        blocked = cells @ (fired_at & ~hits)
        # A ship that lay wholly on hits would have sunk.
        floats = cells @ ~fired_at
        numbers = np.flatnonzero(floats & ~blocked)
        ships.append(Berths(kind, numbers, cells[numbers], cells[numbers][:, hits] @ bits))
    return ships


def flags(cells: Iterable[Cell]) -> Flags:
    """The grid in reading order, true on these cells."""
    grid = np.zeros(len(CELLS), dtype=np.bool_)
    grid[[cell.number for cell in cells]] = True
    return grid


@cache
def _cells(kind: Kind) -> Flags:
    return np.array([flags(ship.cells) for ship in berths(kind, Board.STANDARD)])


@cache
def _clear(one: Kind, other: Kind) -> Flags:
    # NumPy multiplies matrices of floats many times faster than matrices of booleans.
    clear: Flags = _cells(one).astype(np.float32) @ _cells(other).astype(np.float32).T == 0
    return clear

"""The ships and where they may lie."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from random import Random

from battleship.rules import refusals
from battleship.rules.board import Board, Kind
from battleship.rules.grid import CELLS, Cell

LENGTHS = {
    Kind.CARRIER: 5,
    Kind.BATTLESHIP: 4,
    Kind.CRUISER: 3,
    Kind.SUBMARINE: 3,
    Kind.DESTROYER: 2,
}


@dataclass(frozen=True, slots=True)
class Ship:
    kind: Kind
    at: Cell
    """Its top or left cell."""
    vertical: bool
    cells: frozenset[Cell] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", _cells_from(self.at, LENGTHS[self.kind], self.vertical))

    def is_within(self, board: Board) -> bool:
        return all(map(board.holds, self.cells))


Fleet = tuple[Ship, ...]
"""All of a board's ships, largest first, or none while its owner is still placing."""


@cache
def _cells_from(first: Cell, length: int, vertical: bool) -> frozenset[Cell]:
    if vertical:
        return frozenset(Cell(first.row + step, first.column) for step in range(length))
    return frozenset(Cell(first.row, first.column + step) for step in range(length))


def fleet_of(ships: Iterable[Ship], board: Board) -> Fleet:
    """The ships as a fleet, if they are one: each kind once, on the grid, with no overlap."""
    fleet = tuple(sorted(ships, key=lambda ship: list(Kind).index(ship.kind)))
    if [ship.kind for ship in fleet] != list(board.kinds):
        raise (
            refusals.IncompleteFleet
            if board is Board.STANDARD
            else refusals.IncompleteSkirmishFleet
        )
    taken: set[Cell] = set()
    for ship in fleet:
        if not ship.is_within(board):
            raise refusals.ShipOffGrid(cell=ship.at)
        if shared := taken & ship.cells:
            raise refusals.ShipsOverlap(cell=min(shared))
        taken |= ship.cells
    return fleet


@cache
def berths(kind: Kind, board: Board) -> tuple[Ship, ...]:
    """Every way in which one ship can lie on an empty grid."""
    ships = (Ship(kind, cell, vertical) for cell in CELLS for vertical in (False, True))
    return tuple(ship for ship in ships if ship.is_within(board))


def random_fleet(
    random: Random, board: Board, may_lie: Callable[[Ship, Board], bool] = lambda ship, board: True
) -> Fleet:
    """Draw uniformly: an overlap throws the whole fleet away, or early ships would be favoured."""
    choices = [[s for s in berths(kind, board) if may_lie(s, board)] for kind in board.kinds]
    while True:
        fleet = tuple(map(random.choice, choices))
        cells = [cell for ship in fleet for cell in ship.cells]
        if len(set(cells)) == len(cells):
            return fleet

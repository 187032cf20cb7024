"""Noticing an opponent who hides ships along the edges, where the plain chances look last."""

from collections.abc import Sequence
from functools import cache
from math import prod

import numpy as np

from battleship.computer.berths import Berths, Flags, Floats
from battleship.rules.board import Board, Kind
from battleship.rules.fleet import Ship, berths
from battleship.rules.grid import SIZE

HUGGER_ODDS = 0.01
"""The odds that an opponent hugs the edges, before any ship is seen."""

_HUGS = 0.9
"""How often a hugger chooses an edge. Anybody else does so for two lines of the board's."""


def edge_leaning(ship: Berths, sunk: Sequence[Ship], size: int = SIZE) -> Floats:
    """How much likelier each berth is than in a random fleet, given where the sunk ships lay."""
    on_edge, off_edge = _HUGS / (2 / size), (1 - _HUGS) / (1 - 2 / size)
    odds = HUGGER_ODDS * prod(on_edge if _along_edge(wreck, size) else off_edge for wreck in sunk)
    if_hugger = np.where(_edge_berths(ship.kind, size)[ship.numbers], on_edge, off_edge)
    return (1 + odds * if_hugger) / (1 + odds)


def _along_edge(ship: Ship, size: int) -> bool:
    return (ship.at.column if ship.vertical else ship.at.row) in (0, size - 1)


@cache
def _edge_berths(kind: Kind, size: int) -> Flags:
    return np.array([_along_edge(ship, size) for ship in berths(kind, Board.STANDARD)])

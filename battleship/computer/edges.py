"""Noticing an opponent who hides ships along the edges, where the plain chances look last."""

from collections.abc import Sequence
from functools import cache
from math import prod

import numpy as np

from battleship.computer.berths import Berths, Flags, Floats
from battleship.rules.fleet import Kind, Ship, berths
from battleship.rules.grid import SIZE

HUGGER_ODDS = 0.01
"""The odds that an opponent hugs the edges, before any ship is seen."""

# One berth in five lies along an edge, and a hugger is taken to choose one nine times in ten.
_ON_EDGE = 0.9 / 0.2
_OFF_EDGE = 0.1 / 0.8


def edge_leaning(ship: Berths, sunk: Sequence[Ship]) -> Floats:
    """How much likelier each berth is than in a random fleet, given where the sunk ships lay."""
    odds = HUGGER_ODDS * prod(_ON_EDGE if _along_edge(wreck) else _OFF_EDGE for wreck in sunk)
    if_hugger = np.where(_edge_berths(ship.kind)[ship.numbers], _ON_EDGE, _OFF_EDGE)
    return (1 + odds * if_hugger) / (1 + odds)


def _along_edge(ship: Ship) -> bool:
    return (ship.at.column if ship.vertical else ship.at.row) in (0, SIZE - 1)


@cache
def _edge_berths(kind: Kind) -> Flags:
    return np.array([_along_edge(ship) for ship in berths(kind)])

"""The hard level: the chance of a hit, bent towards shots that shorten the rest of the search.

A match lasts until the last ship is found, and that is usually a small one in an unlikely place.
"""

from collections.abc import Sequence
from functools import cache
from random import Random

import numpy as np

from battleship.computer.berths import Floats, flags
from battleship.computer.chances import Whereabouts, whereabouts
from battleship.computer.edges import edge_leaning
from battleship.rules.chart import Chart
from battleship.rules.grid import CELLS, Cell

FLEETS_WEIGHED = 400

# The weights were fitted by simulation. Small changes to any of them hardly move the result.
SMALL_SHIP_BIAS = 1.3
"""Finding a ship is worth its length to the power of minus this."""
LONELY_BERTH_BIAS = 0.3
"""A berth is worth the heat on its cells to the power of minus this."""
LATTICE_BONUS = 0.3
FOLLOW_UP_WORTH = 0.75
"""A further hit on a wounded ship, where finding a ship of three cells is worth 1."""
SINKING_BONUS = 0.2
"""A ship that sinks shows which hits were its own."""
JITTER = 0.01
"""Near ties fall at random, so that no fixed order of shots can be learnt and avoided."""


def hard_shot(chart: Chart, random: Random) -> Cell:
    generator = np.random.default_rng(random.getrandbits(64))
    ships = whereabouts(chart, FLEETS_WEIGHED, generator)
    smallest = min(ships, key=lambda ship: ship.berths.length)
    worth = _finding(ships, chart) * (1 + LATTICE_BONUS * _on_best_lattice(smallest))
    worth += FOLLOW_UP_WORTH * _following_up(ships)
    worth *= 1 + JITTER * generator.random(len(CELLS))
    worth[~flags(chart.untried)] = -1
    return CELLS[int(worth.argmax())]


def _finding(ships: Sequence[Whereabouts], chart: Chart) -> Floats:
    """What each cell is worth as the first hit on a ship."""
    heat = np.sum([_find_worth(ship) * ship.unhit @ ship.berths.cells for ship in ships], axis=0)
    worth = np.zeros(len(CELLS))
    for ship in ships:
        unhit, cells = ship.unhit, ship.berths.cells
        if not unhit.any():
            continue
        # Later shots will cross the berths in hot water anyway; a lonely one needs its own.
        leaning = np.divide(
            unhit, (cells @ heat) ** LONELY_BERTH_BIAS, out=np.zeros_like(unhit), where=unhit > 0
        )
        leaning *= edge_leaning(ship.berths, chart.sunk, chart.board.size)
        worth += _find_worth(ship) * unhit.sum() / leaning.sum() * leaning @ cells
    return worth


def _find_worth(ship: Whereabouts) -> float:
    return float((3 / ship.berths.length) ** SMALL_SHIP_BIAS)


def _following_up(ships: Sequence[Whereabouts]) -> Floats:
    """What each cell is worth as a further hit on a wounded ship."""
    worth = np.zeros(len(CELLS))
    for ship in ships:
        sinks = np.bitwise_count(ship.berths.hits) == ship.berths.length - 1
        worth += ship.wounded * (1 + SINKING_BONUS * sinks) @ ship.berths.cells
    return worth


def _on_best_lattice(ship: Whereabouts) -> Floats:
    """From 0 to 1, how far each cell belongs to the lattice with the fewest cells left to try."""
    lattices = _lattices(ship.berths.length)
    left = lattices @ (ship.unhit @ ship.berths.cells > 0)
    preference = np.exp(left.min() - left)
    belonging: Floats = preference / preference.sum() @ lattices
    return belonging


@cache
def _lattices(length: int) -> Floats:
    """The sets of every `length`th diagonal. A ship that long crosses each set wherever it lies."""
    lattices = [
        [(cell.row + slope * cell.column) % length == offset for cell in CELLS]
        for slope in (1, -1)
        for offset in range(length)
    ]
    return np.array(lattices, dtype=np.float64)

"""The chance that a shot hits, when every fleet that agrees with the chart is equally likely."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from battleship.computer.berths import Berths, Floats, flags, open_berths
from battleship.computer.fleets import Fleets, agreeing_fleets, ship_fits
from battleship.rules.chart import Chart
from battleship.rules.grid import CELLS


@dataclass(frozen=True, slots=True, eq=False)
class Whereabouts:
    """Where one ship afloat is likely to be."""

    berths: Berths
    chances: Floats
    """The chance that it lies in each berth."""

    @property
    def unhit(self) -> Floats:
        """The chances, with 0 for the berths that lie on a hit."""
        return np.where(self.berths.hits, 0.0, self.chances)

    @property
    def wounded(self) -> Floats:
        """The chances, with 0 for the berths that lie on no hit."""
        return np.where(self.berths.hits, self.chances, 0.0)


def hit_chances(chart: Chart, limit: int, random: np.random.Generator) -> Floats:
    """A chance for each cell in reading order, from at most `limit` fleets; 0 where fired at."""
    heat = np.zeros(len(CELLS))
    for ship in whereabouts(chart, limit, random):
        heat += ship.chances @ ship.berths.cells
    heat[flags(chart.fired_at)] = 0
    # Rounding error would otherwise split ties and push a certain hit past 1.
    return heat.round(12)


def whereabouts(chart: Chart, limit: int, random: np.random.Generator) -> list[Whereabouts]:
    """Where each ship afloat is likely to be, largest ship first."""
    ships = open_berths(chart)
    if not ships:
        return []
    fleets = agreeing_fleets(ships, len(chart.hits), limit, random)
    return [Whereabouts(ship, _spread(ships, index, fleets)) for index, ship in enumerate(ships)]


def _spread(ships: Sequence[Berths], index: int, fleets: Fleets) -> Floats:
    """Share each fleet's weight among all the berths to which one of its ships could move.

    They are all as likely as the berth that was drawn, so the mean is the same as if that berth
    alone were counted, with far less noise.
    """
    others, places = list(ships), list(fleets.places)
    ship, place = others.pop(index), places.pop(index)
    moves = ship_fits(ship, others, places, len(place))
    moves &= (ship.hits[:, None] == ship.hits)[place]
    spread = moves.astype(np.float64)
    shares = fleets.weights / fleets.weights.sum() / spread.sum(axis=1)
    chances: Floats = shares @ spread
    return chances

"""The chance that a shot hits, when every fleet that agrees with the chart is equally likely."""

from collections.abc import Sequence

import numpy as np

from battleship.computer.berths import Berths, Floats, flags, open_berths
from battleship.computer.fleets import Fleets, agreeing_fleets, ship_fits
from battleship.rules.chart import Chart
from battleship.rules.grid import CELLS


def hit_chances(chart: Chart, limit: int, random: np.random.Generator) -> Floats:
    """A chance for each cell in reading order, from at most `limit` fleets; 0 where fired at."""
    heat = np.zeros(len(CELLS))
    for ship, chances in berth_chances(chart, limit, random):
        heat += chances @ ship.cells
    heat[flags(chart.fired_at)] = 0
    # Rounding error would otherwise split ties and push a certain hit past 1.
    return heat.round(12)


def berth_chances(
    chart: Chart, limit: int, random: np.random.Generator
) -> list[tuple[Berths, Floats]]:
    """The open berths of each ship afloat, with the chance that it lies in each."""
    ships = open_berths(chart)
    if not ships:
        return []
    fleets = agreeing_fleets(ships, len(chart.hits), limit, random)
    return [(ship, _spread(ships, index, fleets)) for index, ship in enumerate(ships)]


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

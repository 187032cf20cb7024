"""Whole fleets that agree with a chart: all of them if they are few, else a weighted sample."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from battleship.computer.berths import Berths, Flags, Floats, Integers


class ImpossibleChart(ValueError):
    """No fleet could have given this chart."""


@dataclass(frozen=True, slots=True, eq=False)
class Fleets:
    places: list[Integers]
    """For each ship, the row of its `Berths` that it takes in each fleet."""
    weights: Floats
    """How many fleets each one stands for."""


def agreeing_fleets(
    ships: Sequence[Berths], hit_count: int, limit: int, random: np.random.Generator
) -> Fleets:
    """Fleets in which no ships cross and every hit is on a ship.

    Ships are laid one at a time, in every way that fits. Whenever that makes more than `limit`
    part-built fleets they are thinned, each surviving in proportion to its ways of being finished.
    """
    finishes = _ways_to_finish(ships, hit_count)
    places: list[Integers] = []
    weights = np.ones(1)
    unexplained = np.array([(1 << hit_count) - 1])
    thinned = False

    for ship, ways in zip(ships, finishes, strict=True):
        fits = ship_fits(ship, ships[: len(places)], places, len(weights))
        # Many fleets leave the same hits unexplained, so each such set is looked up once.
        sets, set_of = np.unique(unexplained, return_inverse=True)
        promise = ways[sets[:, None] & ~ship.hits][set_of] * fits
        if np.count_nonzero(promise) <= limit:
            parents, rows = np.nonzero(promise)
            weights = weights[parents]
        else:
            parents, rows, shares = _thin(promise * weights[:, None], limit, random)
            weights = shares / promise[parents, rows]
            thinned = True
        places = [*(place[parents] for place in places), rows]
        unexplained = unexplained[parents] & ~ship.hits[rows]

    if len(weights):
        return Fleets(places, weights)
    if not thinned:
        raise ImpossibleChart
    # Every survivor was a dead end, which takes a very crowded chart.
    return agreeing_fleets(ships, hit_count, 2 * limit, random)


def ship_fits(
    ship: Berths, others: Sequence[Berths], places: Sequence[Integers], fleet_count: int
) -> Flags:
    """For each fleet, which of this ship's berths the other ships leave clear."""
    fits = np.ones((fleet_count, len(ship.numbers)), dtype=np.bool_)
    for other, place in zip(others, places, strict=True):
        fits &= ship.clear_of(other)[place]
    return fits


def _ways_to_finish(ships: Sequence[Berths], hit_count: int) -> list[Floats]:
    """For each ship and each set of hits, the ways for the later ships to lie on just those hits.

    Crossings on cells not yet fired at are overlooked, so the count may be high but never low.
    Twelve hits at most can be on ships afloat, which keeps the tables small.
    """
    sets = np.arange(1 << hit_count)
    tables = [(sets == 0).astype(np.float64)]
    for ship in reversed(ships[1:]):
        table = np.zeros(len(sets))
        rest = np.flatnonzero(tables[0])
        for hits, count in zip(*np.unique(ship.hits, return_counts=True), strict=True):
            apart = rest[rest & hits == 0]
            table[apart | hits] += count * tables[0][apart]
        tables.insert(0, table)
    return tables


def _thin(
    worth: Floats, limit: int, random: np.random.Generator
) -> tuple[Integers, Integers, Floats]:
    """Draw `limit` entries by worth: their rows, their columns and the worth each stands for."""
    running = worth.cumsum()
    share = running[-1] / limit
    # One draw from each equal slice of the total is steadier than independent draws.
    draws = np.minimum((np.arange(1, limit + 1) - random.random(limit)) * share, running[-1])
    drawn, times = np.unique(running.searchsorted(draws), return_counts=True)
    rows, columns = np.divmod(drawn, worth.shape[1])
    return rows, columns, times * share

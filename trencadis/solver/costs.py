"""How far a board looks from solved: the sum of a cost for each tile, by its place and its home."""

from functools import cache
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from trencadis.rules.board import BLOCKS, COLOURS, MOVES, PLACES, SIDE, Position
from trencadis.solver.bitboards import Boards

# A cost grows with the moves that a lone tile needs to get home, and a little faster, so that the
# far tiles are not left for last. The values were tuned by random search for short solutions.
_TO_THE_TOP = """
     .  .  .  4  3  4  .  .  .
     .  .  .  2  0  2  .  .  .
     .  .  .  2  4  2  .  .  .
    64 52 31 11 10 11 31 52 64
    76 58 44 26 25 26 44 58 76
    71 60 44 36 38 36 44 60 71
     .  .  . 36 42 36  .  .  .
     .  .  . 25 27 25  .  .  .
     .  .  . 10 12 10  .  .  .
"""
_TO_THE_CENTRE = """
     .  .  . 38 42 38  .  .  .
     .  .  . 28 30 28  .  .  .
     .  .  . 11 14 11  .  .  .
    38 28 11  5  5  5 11 28 38
    42 30 14  5  0  5 14 30 42
    38 28 11  5  5  5 11 28 38
     .  .  . 11 14 11  .  .  .
     .  .  . 28 30 28  .  .  .
     .  .  . 38 42 38  .  .  .
"""

_CHUNK = 9
"""Masks are looked up this many bits at a time, which keeps the tables in the processor's cache."""


def _tile_costs() -> NDArray[np.int16]:
    top, centre = (
        np.array(picture.split()).reshape(SIDE, SIDE) for picture in (_TO_THE_TOP, _TO_THE_CENTRE)
    )
    grids = (top, np.rot90(top), centre, np.rot90(top, -1), np.rot90(top, 2))
    return np.array([[int(grid[at]) for at in PLACES] for grid in grids], dtype=np.int16)


_TILE_COSTS = _tile_costs()
"""A row for each home, in the order of `BLOCKS`, and a column for each place."""


def cheapest_colours(position: Position) -> str:
    """The colour to gather in each of the `BLOCKS`."""
    tiles = np.array(list(position))
    costs = {colour: _TILE_COSTS[:, tiles == colour].sum(axis=1).tolist() for colour in COLOURS}
    return min(
        map("".join, permutations(COLOURS)),
        key=lambda colours: sum(costs[colour][home] for home, colour in enumerate(colours)),
    )


def costs_of_children(boards: Boards) -> NDArray[np.int16]:
    """The cost of each of `children_of(boards)`, without making them. Row *n* goes to block *n*."""
    costs = np.zeros((boards.shape[1], len(MOVES)), dtype=np.int16)
    for masks, tables in zip(boards.view(np.int64), _chunk_tables(), strict=True):
        for chunk, table in enumerate(tables):
            costs += table.take((masks >> chunk * _CHUNK) & (2**_CHUNK - 1), axis=0)
    return costs.ravel()


@cache
def _chunk_tables() -> NDArray[np.int16]:
    """By home, chunk of a mask, value of that chunk and move: what its tiles cost afterwards."""
    destinations = np.array([move.opposite.sources for move in MOVES]).T
    after = _TILE_COSTS[:, destinations].reshape(len(BLOCKS), -1, _CHUNK, len(MOVES))
    bits = (np.arange(2**_CHUNK)[:, np.newaxis] >> np.arange(_CHUNK)) & 1
    tables: NDArray[np.int16] = bits.astype(np.int16) @ after
    return tables

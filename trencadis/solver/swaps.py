"""A long solution that is sure to exist: swap misplaced tiles, two at a time.

A row and a column that cross share one place, so shifting both and then shifting both back cycles
three tiles and disturbs no other. Any three tiles can be brought to such a crossing and taken back
afterwards, and a cycle in which two of the tiles have the same colour is a swap.
"""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from trencadis.rules.board import COLOURS, MOVES, PLACES, SOLVED, Move, Position, is_solved, play
from trencadis.solver.costs import cheapest_colours

Cycle = tuple[int, int, int]
"""Three places, each of which takes the tile of the next."""

_DESTINATIONS = np.array([move.opposite.sources for move in MOVES])
_UNREACHED = np.iinfo(np.int8).max


def solve_by_swaps(position: Position) -> tuple[Move, ...]:
    goal = SOLVED.translate(str.maketrans(COLOURS, cheapest_colours(position)))
    moves: tuple[Move, ...] = ()
    while not is_solved(position):
        swap = _moves_for(_cheapest_swap(position, goal))
        position = play(position, *swap)
        moves += swap
    return moves


def _cheapest_swap(position: Position, goal: Position) -> Cycle:
    """A swap of two misplaced tiles that brings at least one home, so that the swaps end."""
    wrong = [place for place, tile in enumerate(position) if tile != goal[place]]
    swaps = [
        (home, stray, twin)
        for home, stray in product(wrong, wrong)
        if position[stray] == goal[home]
        for twin, tile in enumerate(position)
        if tile == position[home] and twin != home
    ]
    return min(swaps, key=_setup_lengths().item)


def _moves_for(cycle: Cycle) -> tuple[Move, ...]:
    if cycle in _crossings():
        return _crossings()[cycle]
    carried = [(a, b, c) for a, b, c in _DESTINATIONS[:, cycle].tolist()]
    nearer = min(carried, key=_setup_lengths().item)
    setup = MOVES[carried.index(nearer)]
    return (setup, *_moves_for(nearer), setup.opposite)


@cache
def _crossings() -> dict[Cycle, tuple[Move, ...]]:
    """The cycles that take four moves."""
    crossings: dict[Cycle, tuple[Move, ...]] = {}
    for first, second in product(MOVES, MOVES):
        moves = (first, second, first.opposite, second.opposite)
        sources = tuple(range(len(PLACES)))
        for move in moves:
            sources = move.shift(sources)
        for place, source in enumerate(sources):
            if place != source:
                crossings[place, source, sources[source]] = moves
    return crossings


@cache
def _setup_lengths() -> NDArray[np.int8]:
    """For any three places, how many moves carry their tiles to a crossing."""
    lengths = np.full((len(PLACES),) * 3, _UNREACHED, dtype=np.int8)
    lengths[tuple(np.array(list(_crossings())).T)] = 0
    length = 0
    while (frontier := np.argwhere(lengths == length).T).size:
        length += 1
        for destinations in _DESTINATIONS:
            carried = tuple(destinations[frontier])
            lengths[carried] = np.minimum(lengths[carried], length)
    return lengths

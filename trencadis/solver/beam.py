"""A beam search: move after move, keep the cheapest boards, until one is in the endgame table."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from trencadis.rules.board import MOVES, Move, Position
from trencadis.solver.bitboards import Indices, Keys, boards_of, keys_of, shifted
from trencadis.solver.costs import cheapest_colours, costs_of_children
from trencadis.solver.endgame import BEYOND, endgame

EXHAUSTIVE_DEPTH = 3
"""Nothing is dropped this early, so a solution that meets the table by then is a shortest one."""

_CANDIDATES_PER_PLACE = 3
"""Most cheap children are repeats, so more are made than the beam has room for."""


class _Seen:
    """The boards met lately. A new one may take an old one's slot, which only risks a repeat."""

    _SLOTS = 2**18

    def __init__(self) -> None:
        self._keys = np.zeros(self._SLOTS, dtype=np.uint64)

    def add(self, keys: Keys) -> None:
        self._keys[self._slots(keys)] = keys

    def lacks(self, keys: Keys) -> NDArray[np.bool_]:
        return np.not_equal(self._keys[self._slots(keys)], keys)

    def _slots(self, keys: Keys) -> NDArray[np.int64]:
        return keys.view(np.int64) & (self._SLOTS - 1)


def search(position: Position, *, width: int, patience: int) -> tuple[Move, ...]:
    """A solution or, if `patience` moves find none, the way to the cheapest board at that depth."""
    boards = boards_of(position, cheapest_colours(position))
    keys = keys_of(boards)
    seen = _Seen()
    layers: list[Indices] = []
    while True:
        distances = endgame().distances_of(keys)
        nearest = int(distances.argmin())
        if distances[nearest] < BEYOND:
            return _path_to(nearest, layers) + endgame().finish(boards[:, [nearest]])
        if len(layers) == patience:
            return _path_to(0, layers)
        seen.add(keys)

        costs = costs_of_children(boards)
        room = len(costs) if len(layers) < EXHAUSTIVE_DEPTH else width
        candidates = _cheapest(costs, room * _CANDIDATES_PER_PLACE)
        parents, moves = np.divmod(candidates, len(MOVES))
        boards = shifted(boards.take(parents, axis=1), moves)
        keys = keys_of(boards)
        kept = np.flatnonzero(_is_first(keys) & seen.lacks(keys))[:room]
        if not kept.size:
            return _path_to(0, layers)
        boards, keys = boards.take(kept, axis=1), keys[kept]
        layers.append(candidates[kept])


def _cheapest(costs: NDArray[np.int16], count: int) -> Indices:
    """In order of cost, then of index: `argpartition` would settle ties by the processor's make."""
    last = min(count, len(costs)) - 1
    cheap = np.flatnonzero(costs <= np.partition(costs, last)[last])
    return cheap[costs[cheap].argsort(kind="stable")[:count]]


def _is_first(keys: Keys) -> NDArray[np.bool_]:
    """Whether each key is the first of its value.

    With each key's index in its lowest bits, a plain sort does the work of `np.unique`'s much
    slower stable one.
    """
    index_bits = len(keys).bit_length()
    tagged = np.sort(keys >> index_bits << index_bits | np.arange(len(keys), dtype=np.uint64))
    values, indices = tagged >> index_bits, tagged.view(np.int64) & (2**index_bits - 1)
    is_first = np.ones(len(keys), dtype=np.bool_)
    is_first[indices[1:]] = values[1:] != values[:-1]
    return is_first


def _path_to(board: int, layers: Sequence[Indices]) -> tuple[Move, ...]:
    """Each layer says which child of the layer before each of its boards is."""
    path = []
    for layer in reversed(layers):
        board, move = divmod(int(layer[board]), len(MOVES))
        path.append(MOVES[move])
    return tuple(reversed(path))

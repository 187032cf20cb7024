"""A table of every position within a few moves of solved, with its exact distance."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from trencadis.rules.board import MOVES, SOLVED, Move
from trencadis.solver.bitboards import Boards, Keys, boards_of, children_of, keys_of

DEPTH = 5
BEYOND = DEPTH + 1
"""The distance given to every position that the table lacks."""


@dataclass(frozen=True, slots=True)
class Endgame:
    keys: Keys
    """In ascending order."""
    distances: NDArray[np.int8]

    def distances_of(self, keys: Keys) -> NDArray[np.int8]:
        at = self.keys.searchsorted(keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[at] == keys, self.distances[at], np.int8(BEYOND))

    def finish(self, board: Boards) -> tuple[Move, ...]:
        """A shortest solution of one board that is in the table."""
        moves = []
        for _ in range(self.distances_of(keys_of(board)).item()):
            children = children_of(board)
            nearest = int(self.distances_of(keys_of(children)).argmin())
            moves.append(MOVES[nearest])
            board = children[:, [nearest]]
        return tuple(moves)


@cache
def endgame() -> Endgame:
    frontier = boards_of(SOLVED)
    layers = [keys_of(frontier)]
    for _ in range(DEPTH):
        children = children_of(frontier)
        keys, first = np.unique(keys_of(children), return_index=True)
        new = ~np.isin(keys, np.concatenate(layers[-2:]), assume_unique=True)
        frontier = children.take(first[new], axis=1)
        layers.append(keys[new])
    keys = np.concatenate(layers)
    distances = np.arange(DEPTH + 1, dtype=np.int8).repeat([len(layer) for layer in layers])
    order = keys.argsort()
    return Endgame(keys[order], distances[order])

"""A table of every position within a few moves of solved, with its exact distance."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from trencadis.rules.board import MOVES, SOLVED, Move
from trencadis.solver.bitboards import Boards, Keys, boards_of, children_of, keys_of, shifted

DEPTH = 5
BEYOND = DEPTH + 1
"""The distance given to every position that the table lacks."""

_PREFIX_BITS = 21
_BATCH = 256


@dataclass(frozen=True, slots=True)
class Endgame:
    keys: Keys
    """In ascending order."""
    distances: NDArray[np.int8]
    prefixes: NDArray[np.bool_]
    """Whether any key starts with these bits, which spares most keys the binary search."""

    def distances_of(self, keys: Keys) -> NDArray[np.int8]:
        distances = np.full(len(keys), BEYOND, dtype=np.int8)
        likely = np.flatnonzero(self.prefixes[_prefixes_of(keys)])
        at = self.keys.searchsorted(keys[likely]).clip(max=len(self.keys) - 1)
        found = self.keys[at] == keys[likely]
        distances[likely[found]] = self.distances[at[found]]
        return distances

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
        keys, first = np.unique(_keys_of_children(frontier), return_index=True)
        # Every move can be undone, so a child is at most one layer nearer than its parent.
        new = ~np.isin(keys, np.concatenate(layers[-2:]), assume_unique=True)
        parents, moves = np.divmod(first[new], len(MOVES))
        frontier = shifted(frontier.take(parents, axis=1), moves)
        layers.append(keys[new])
    keys = np.concatenate(layers)
    distances = np.arange(DEPTH + 1, dtype=np.int8).repeat([len(layer) for layer in layers])
    order = keys.argsort()
    prefixes = np.zeros(2**_PREFIX_BITS, dtype=np.bool_)
    prefixes[_prefixes_of(keys)] = True
    return Endgame(keys[order], distances[order], prefixes)


def _keys_of_children(boards: Boards) -> Keys:
    """A batch at a time, since all the children together would dwarf the table."""
    batches = np.split(boards, range(_BATCH, boards.shape[1], _BATCH), axis=1)
    return np.concatenate([keys_of(children_of(batch)) for batch in batches])


def _prefixes_of(keys: Keys) -> NDArray[np.int64]:
    return (keys >> np.uint64(64 - _PREFIX_BITS)).view(np.int64)

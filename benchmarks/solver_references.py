"""What the solver is measured against. Nothing here shares code with it."""

from collections.abc import Iterator
from functools import cache
from itertools import islice, permutations

import numpy as np
from numpy.typing import NDArray

from trencadis.rules.board import BLOCKS, COLOURS, MOVES, PLACES, SOLVED, Move, Position, play

_SOURCES = np.array([move.sources for move in MOVES])
_KNOWN_DEPTH = 4


def plain_beam(position: Position, width: int = 1000) -> tuple[Move, ...]:
    """A beam search scored by how far each tile is from its block.

    Merely counting the tiles in place stalls on plateaus, and its long runs would flatter the
    solver.
    """
    steps = _steps_home()
    tiles = np.array([COLOURS.index(tile) for tile in position])
    namings = np.array(list(permutations(range(len(BLOCKS)))), dtype=np.uint8)[:, tiles]
    row_starts = np.arange(len(PLACES), dtype=np.uint8) * np.uint8(len(BLOCKS))

    def scores_of(boards: NDArray[np.uint8]) -> NDArray[np.uint8]:
        scores: NDArray[np.uint8] = steps.take(boards + row_starts).sum(axis=1, dtype=np.uint8)
        return scores

    beam = namings[[scores_of(namings).argmin()]]
    paths: list[tuple[Move, ...]] = [()]
    seen = {beam[0].tobytes()}
    while scores_of(beam[:1]).item():
        children = beam.take(_SOURCES, axis=1).reshape(-1, len(PLACES))
        kept = []
        for child in scores_of(children).argsort(kind="stable").tolist():
            if (board := children[child].tobytes()) not in seen:
                seen.add(board)
                kept.append(child)
                if len(kept) == width:
                    break
        beam = children[kept]
        paths = [(*paths[child // len(MOVES)], MOVES[child % len(MOVES)]) for child in kept]
    return paths[0]


@cache
def _steps_home() -> NDArray[np.uint8]:
    """By place and block, the moves that a lone tile needs to get from one to the other."""
    steps = np.full((len(PLACES), len(BLOCKS)), len(PLACES), dtype=np.uint8)
    for home, block in enumerate(BLOCKS):
        steps[list(block), home] = 0
    for _ in PLACES:
        steps = np.minimum(steps, steps[_SOURCES].min(axis=0) + np.uint8(1))
    return steps


def exact_distance(position: Position) -> int:
    """By breadth-first search from both ends, which is practical up to about eight moves."""
    near_solved = _near_solved()
    return next(
        depth + min(near_solved[met] for met in meeting)
        for depth, layer in enumerate(_layers_from(position))
        if (meeting := layer & near_solved.keys())
    )


@cache
def _near_solved() -> dict[Position, int]:
    layers = islice(_layers_from(SOLVED), _KNOWN_DEPTH + 1)
    return {position: depth for depth, layer in enumerate(layers) for position in layer}


def _layers_from(start: Position) -> Iterator[set[Position]]:
    layer = {_renamed(start)}
    seen: set[Position] = set()
    while layer:
        yield layer
        seen |= layer
        layer = {_renamed(play(position, move)) for position in layer for move in MOVES} - seen


def _renamed(position: Position) -> Position:
    """Colours named in order of appearance, as it does not matter which is which."""
    return position.translate(str.maketrans("".join(sorted(COLOURS, key=position.index)), COLOURS))

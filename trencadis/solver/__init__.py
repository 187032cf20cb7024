"""Finds short solutions, for par, hints and "Show me"."""

from itertools import permutations

import numpy as np

from trencadis.rules.board import BLOCKS, COLOURS, MOVES, SOLVED, Move, Position
from trencadis.solver.bitboards import boards_of, children_of, keys_of
from trencadis.solver.endgame import BEYOND, endgame
from trencadis.solver.swaps import solve_by_swaps

__all__ = ["solve", "solve_quickly"]

_HOMES = boards_of(SOLVED)


def solve(position: Position) -> tuple[Move, ...]:
    return _solve(position, width=1000)


def solve_quickly(position: Position) -> tuple[Move, ...]:
    return _solve(position, width=200)


def _solve(position: Position, width: int) -> tuple[Move, ...]:
    colours = max(
        map("".join, permutations(COLOURS)),
        key=lambda order: sum(
            position[place] == colour
            for colour, block in zip(order, BLOCKS, strict=True)
            for place in block
        ),
    )
    boards = boards_of(position, colours)
    paths: list[tuple[Move, ...]] = [()]
    seen = keys_of(boards)
    for _ in range(100):
        distances = endgame().distances_of(keys_of(boards))
        if distances.min() < BEYOND:
            nearest = int(distances.argmin())
            return paths[nearest] + endgame().finish(boards[:, [nearest]])
        children = children_of(boards)
        keys, first = np.unique(keys_of(children), return_index=True)
        first = first[~np.isin(keys, seen, assume_unique=True)]
        away = np.bitwise_count(children[:, first] & ~_HOMES).sum(axis=0)
        kept = first[away.argsort(kind="stable")[:width]]
        boards = children[:, kept]
        seen = np.concatenate([seen, keys_of(boards)])
        paths = [(*paths[at // len(MOVES)], MOVES[at % len(MOVES)]) for at in kept.tolist()]
    return solve_by_swaps(position, SOLVED.translate(str.maketrans(COLOURS, colours)))

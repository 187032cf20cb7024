"""Many positions at once, each as five masks of 45 bits: the places that each colour holds."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from trencadis.rules.board import COLOURS, MOVES, Move, Position

Boards = NDArray[np.uint64]
"""A row for each colour and a column for each position."""
Keys = NDArray[np.uint64]
Indices = NDArray[np.intp]


def boards_of(position: Position, colours: str = COLOURS) -> Boards:
    """A batch of one position, with its rows in the order of `colours`."""
    masks = [
        [sum(1 << place for place, tile in enumerate(position) if tile == colour)]
        for colour in colours
    ]
    return np.array(masks, dtype=np.uint64)


def _slides(move: Move) -> list[tuple[int, int, int]]:
    """The tiles that travel the same number of bits: their mask, a left shift and a right shift."""
    masks: defaultdict[int, int] = defaultdict(int)
    for place, source in enumerate(move.sources):
        masks[place - source] |= 1 << source
    return [(mask, max(bits, 0), max(-bits, 0)) for bits, mask in masks.items()]


def _slide_table() -> NDArray[np.uint64]:
    slides = [_slides(move) for move in MOVES]
    table = np.zeros((max(map(len, slides)), 3, len(MOVES)), dtype=np.uint64)
    for index, of_move in enumerate(slides):
        table[: len(of_move), :, index] = of_move
    return table


_SLIDES = _slide_table()


def shifted(boards: Boards, moves: Indices) -> Boards:
    """Each board after its own move, given as an index into `MOVES`."""
    result = np.zeros_like(boards)
    part = np.empty_like(boards)
    for mask, left, right in _SLIDES.take(moves, axis=2):
        np.bitwise_and(boards, mask, out=part)
        part <<= left
        part >>= right
        result |= part
    return result


def children_of(boards: Boards) -> Boards:
    """Every board after every move: column `36 * board + move`."""
    moves = np.tile(np.arange(len(MOVES)), boards.shape[1])
    return shifted(boards.repeat(len(MOVES), axis=1), moves)


def keys_of(boards: Boards) -> Keys:
    """A hash of each board that stays the same when colours trade places, as its distance does."""
    mixed = boards * np.uint64(0x9E3779B97F4A7C15)
    mixed ^= mixed >> np.uint64(32)
    mixed *= np.uint64(0xBF58476D1CE4E5B9)
    mixed ^= mixed >> np.uint64(29)
    keys: Keys = mixed.sum(axis=0)
    return keys
